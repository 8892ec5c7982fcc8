package burstsim;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;

/** Waits, reads its split, then sends every reducer an equal share of the shuffle. */
public final class EmittingMapper extends Mapper<LongWritable, Text, IntWritable, BytesWritable> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    Settings settings = new Settings(context.getConfiguration());
    // Counting from the JVM's start keeps the task's length the same on a busy host.
    Pause.take(settings.mapWaitMillis - ManagementFactory.getRuntimeMXBean().getUptime(), context);
    while (context.nextKeyValue()) continue;

    int maps = context.getConfiguration().getInt(MRJobConfig.NUM_MAPS, 1);
    long share = settings.shuffleBytes / maps / settings.reducers;
    byte[] filler = new byte[Settings.RECORD_BYTES];
    for (int reducer = 0; reducer < settings.reducers; reducer++) {
      // An IntWritable hashes to its value, so key n goes to reducer n.
      IntWritable key = new IntWritable(reducer);
      for (long left = share; left > 0; left -= filler.length) {
        context.write(key, new BytesWritable(filler, (int) Math.min(left, filler.length)));
      }
    }
  }
}
