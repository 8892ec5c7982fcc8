package burstsim;

import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** The job's options, checked. */
final class Settings {
  /** Large records keep the cost of sorting out of the measurement. */
  static final int RECORD_BYTES = 64 * 1024;

  final long shuffleBytes;
  final long outputBytes;
  final long mapWaitMillis;
  final long reduceWaitMillis;
  final long iterations;
  final long reducers;

  Settings(Configuration conf) {
    shuffleBytes = bytes(conf, "burstsim.shuffle");
    outputBytes = bytes(conf, "burstsim.output");
    mapWaitMillis = millis(conf, "burstsim.map.wait");
    reduceWaitMillis = millis(conf, "burstsim.reduce.wait");
    iterations = count(conf, "burstsim.iterations");
    reducers = count(conf, MRJobConfig.NUM_REDUCES);
  }

  private static long bytes(Configuration conf, String key) {
    return atLeast(0, conf, key, "a size such as 512m", () -> conf.getLongBytes(key, 0));
  }

  private static long millis(Configuration conf, String key) {
    LongSupplier read = () -> conf.getTimeDuration(key, 0, TimeUnit.SECONDS, TimeUnit.MILLISECONDS);
    return atLeast(0, conf, key, "a time such as 5s or 1500ms", read);
  }

  private static long count(Configuration conf, String key) {
    return atLeast(1, conf, key, "a whole number above 0", () -> conf.getInt(key, 1));
  }

  private static long atLeast(
      long least, Configuration conf, String key, String expected, LongSupplier read) {
    String complaint = key + " is \"" + conf.get(key) + "\", but must be " + expected + ".";
    long value;
    try {
      value = read.getAsLong();
    } catch (IllegalArgumentException cause) {
      throw new IllegalArgumentException(complaint, cause);
    }
    if (value < least) throw new IllegalArgumentException(complaint);
    return value;
  }
}
