package burstsim;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;

import java.io.File;
import java.nio.file.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.ToolRunner;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public final class CalibrationJobTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private File output(String path) {
    return new File(folder.getRoot(), "output/" + path);
  }

  private int run(String... keysAndValues) throws Exception {
    Configuration conf = new Configuration();
    conf.set("hadoop.tmp.dir", folder.newFolder().getPath());
    conf.set("mapreduce.jobtracker.staging.root.dir", folder.newFolder().getPath());
    for (int i = 0; i < keysAndValues.length; i += 2) conf.set(keysAndValues[i], keysAndValues[i + 1]);
    File input = Files.write(folder.newFile().toPath(), "one line\n".getBytes("UTF-8")).toFile();
    String[] paths = {input.getPath(), output("").getPath()};
    return ToolRunner.run(conf, new CalibrationJob(), paths);
  }

  @Test
  public void eachReducerWritesItsShareInEachIterationEvenWithNoShuffle() throws Exception {
    assertEquals(0, run("burstsim.output", "200k", "mapreduce.job.reduces", "2", "burstsim.iterations", "2"));
    assertEquals(102_400, output("iteration-1/part-r-00000").length());
    assertEquals(102_400, output("iteration-2/part-r-00001").length());
  }

  @Test
  public void aBadOptionIsRefusedBeforeAnythingRuns() throws Exception {
    assertEquals(2, run("burstsim.output", "-1"));
    assertFalse(output("").exists());
  }

  @Test
  public void theRefusalNamesTheOptionAndItsValue() {
    Configuration conf = new Configuration(false);
    conf.set("burstsim.shuffle", "1.5 GB");
    assertEquals(
        "burstsim.shuffle is \"1.5 GB\", but must be a size such as 512m.",
        assertThrows(IllegalArgumentException.class, () -> new Settings(conf)).getMessage());
  }
}
