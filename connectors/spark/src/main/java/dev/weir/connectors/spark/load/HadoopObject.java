package dev.weir.connectors.spark.load;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * An object's bytes, over a connection of its own. Only executors may load this class, since Weir's
 * own process has no Hadoop.
 */
final class HadoopObject extends FilterInputStream {
  private final FileSystem files;

  private HadoopObject(InputStream content, FileSystem files) {
    super(content);
    this.files = files;
  }

  static InputStream open(URI object, Map<String, String> settings)
      throws IOException, ReflectiveOperationException {
    Configuration configuration = new Configuration(ofCluster());
    settings.forEach(configuration::set);
    FileSystem files = FileSystem.newInstance(object, configuration);
    try {
      return new HadoopObject(files.open(new Path(object)), files);
    } catch (IOException failure) {
      files.close();
      throw failure;
    }
  }

  /** With the settings that begin with spark.hadoop. Spark's client does not have this class. */
  private static Configuration ofCluster() throws ReflectiveOperationException {
    Class<?> type = Class.forName("org.apache.spark.deploy.SparkHadoopUtil");
    return (Configuration) type.getMethod("conf").invoke(type.getMethod("get").invoke(null));
  }

  /** A fault of the network must not be taken for a short or damaged file. */
  @Override
  public int read(byte[] buffer, int offset, int wanted) {
    try {
      return in.read(buffer, offset, wanted);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** The JDK's gzip reader looks for a further member only while bytes are said to be ready. */
  @Override
  public int available() {
    return 1;
  }

  @Override
  public void close() throws IOException {
    try (FileSystem ignored = files) {
      in.close();
    }
  }
}
