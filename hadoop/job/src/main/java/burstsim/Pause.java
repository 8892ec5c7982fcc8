package burstsim;

import org.apache.hadoop.util.Progressable;

/** Stands in for computing. It reports progress, or Hadoop would take a long wait for a hang. */
final class Pause {
  private static final long REPORT_MILLIS = 10_000;

  private Pause() {}

  static void take(long millis, Progressable task) throws InterruptedException {
    for (long left = millis; left > 0; left -= REPORT_MILLIS) {
      Thread.sleep(Math.min(left, REPORT_MILLIS));
      task.progress();
    }
  }
}
