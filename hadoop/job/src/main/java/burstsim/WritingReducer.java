package burstsim;

import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

/** Reads what it was sent, waits, then writes its share of the output as lines of filler. */
public final class WritingReducer extends Reducer<IntWritable, BytesWritable, Text, NullWritable> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    Settings settings = new Settings(context.getConfiguration());
    while (context.nextKeyValue()) continue;
    Pause.take(settings.reduceWaitMillis, context);

    byte[] filler = new byte[Settings.RECORD_BYTES];
    Arrays.fill(filler, (byte) 'x');
    Text line = new Text();
    for (long left = settings.outputBytes / settings.reducers; left > 0; left -= filler.length) {
      // The newline is the record's last byte.
      line.set(filler, 0, (int) Math.min(left, filler.length) - 1);
      context.write(line, NullWritable.get());
    }
  }
}
