package burstsim;

import java.io.IOException;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** A job that moves set amounts of data through each phase and computes next to nothing. */
public final class CalibrationJob extends Configured implements Tool {
  private static final String USAGE =
      "Usage: hadoop jar burstsim-calibration.jar [-D KEY=VALUE]... INPUT OUTPUT\n"
          + "  burstsim.shuffle      bytes that the maps emit in all, such as 512m (0)\n"
          + "  burstsim.output       bytes that the reducers write in all (0)\n"
          + "  burstsim.map.wait     how long after its JVM starts a map begins, such as 5s (0s)\n"
          + "  burstsim.reduce.wait  how long a reducer waits before it writes (0s)\n"
          + "  burstsim.iterations   how many times the job runs (1)\n"
          + "  mapreduce.job.reduces how many reducers it has (1)";

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new CalibrationJob(), args));
  }

  @Override
  public int run(String[] args) throws Exception {
    if (args.length != 2) return refuse("Give an input and an output path.");
    Settings settings;
    try {
      settings = new Settings(getConf());
    } catch (IllegalArgumentException problem) {
      return refuse(problem.getMessage());
    }
    for (int iteration = 1; iteration <= settings.iterations; iteration++) {
      Job job = createJob(new Path(args[0]), new Path(args[1], "iteration-" + iteration));
      if (!job.waitForCompletion(true)) return 1;
    }
    return 0;
  }

  private static int refuse(String reason) {
    System.err.println(reason + "\n" + USAGE);
    return 2;
  }

  private Job createJob(Path input, Path output) throws IOException {
    Job job = Job.getInstance(getConf(), getConf().get(Job.JOB_NAME, "burstsim-calibration"));
    job.setJarByClass(CalibrationJob.class);
    job.setMapperClass(EmittingMapper.class);
    job.setMapOutputKeyClass(IntWritable.class);
    job.setMapOutputValueClass(BytesWritable.class);
    job.setReducerClass(WritingReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(NullWritable.class);
    FileInputFormat.addInputPath(job, input);
    FileOutputFormat.setOutputPath(job, output);
    // Compression would shrink the filler to nothing, and a backup task would move it twice.
    job.getConfiguration().setBoolean(Job.MAP_OUTPUT_COMPRESS, false);
    FileOutputFormat.setCompressOutput(job, false);
    job.setSpeculativeExecution(false);
    return job;
  }
}
