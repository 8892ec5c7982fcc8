import { bounds } from '../../study/bounds.ts';
import { defineCommand } from '../command.ts';
import { scenarioFrom, scenarioOptions } from '../options/scenario.ts';
import { printResult } from '../terminal/print.ts';
import { boundsText } from '../views/bounds.ts';

export default defineCommand({
  options: (cli) => scenarioOptions(cli),

  run(args) {
    const { scenario } = scenarioFrom(args);
    const result = bounds(scenario);
    printResult(args, result, () => boundsText(scenario, result));
  },
});
