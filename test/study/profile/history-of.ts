import { resolveScenario } from '../../../model/scenario/resolve.ts';
import { simulate } from '../../../sim/simulate.ts';
import { EPOCH } from '../../io/history/write-history.ts';

const ms = (seconds) => EPOCH + Math.round(seconds * 1000);

/** The history that Hadoop would leave if it ran exactly as the simulator does. */
export function historyOf(document) {
  const scenario = resolveScenario(document);
  const { hdfs, runtime } = scenario;
  const jobs = [];
  let tasks = [];
  simulate(scenario, (event) => {
    if (event.type === 'task' && event.startSeconds !== null) tasks.push(event);
    if (event.type !== 'job') return;
    const attempts = (kind) => tasks.filter((task) => task.kind === kind).map(toAttempt);
    jobs.push({
      file: 'history',
      id: `job_${EPOCH}_${event.job}`,
      name: `${event.name} ${event.iteration ?? ''}`.trim(),
      status: 'SUCCEEDED',
      framework: 'yarn',
      submitMs: ms(event.startSeconds + runtime.jobSubmit),
      launchMs: ms(event.launchSeconds),
      finishMs: ms(event.finishSeconds),
      masterHost: event.masterVm === null ? undefined : `vm${event.masterVm}`,
      uber: false,
      maps: attempts('map'),
      reduces: attempts('reduce'),
      inputHosts: new Set(),
      settings: { blockBytes: hdfs.blockSize, replication: hdfs.replication, slowstart: runtime.slowstart },
    });
    tasks = [];
  });
  return jobs;
}

function toAttempt(task) {
  const isMap = task.kind === 'map';
  return {
    task: task.task,
    outcome: { succeeded: 'SUCCEEDED', failed: 'FAILED' }[task.outcome] ?? 'KILLED',
    host: `vm${task.vm}`,
    rack: '/rack',
    startMs: ms(task.startSeconds),
    shuffleFinishMs: isMap ? NaN : ms(task.sortStartSeconds ?? task.computeStartSeconds),
    sortFinishMs: isMap ? NaN : ms(task.computeStartSeconds),
    finishMs: ms(task.endSeconds),
    // A map's counter includes the description of its split.
    hdfsBytesRead: isMap ? task.inputBytes + 120 : 0,
    hdfsBytesWritten: task.outputBytes,
    shuffleBytes: isMap ? NaN : task.inputBytes,
  };
}
