import java.nio.file.Path;
import java.time.Duration;
import org.apache.spark.sql.connect.SparkSession;

/** Runs scripts on the Connect server that the first argument names, and prints their time. */
class Client {
  public static void main(String[] arguments) {
    long start = System.nanoTime();
    try (SparkSession spark = SparkSession.builder().remote(arguments[0]).create()) {
      spark.conf().set("spark.sql.session.timeZone", "UTC");
      spark.conf().set("spark.sql.catalog.lake", "org.apache.iceberg.spark.SparkCatalog");
      spark.conf().set("spark.sql.catalog.lake.type", "hadoop");
      spark.conf().set("spark.sql.catalog.lake.warehouse", Path.of("lake").toUri().toString());
      spark.conf().set("spark.sql.defaultCatalog", "lake");
      for (int index = 1; index < arguments.length; index++) {
        for (String statement : arguments[index].split(";\n")) {
          spark.sql(statement).collect();
        }
      }
    }
    System.out.println(Duration.ofNanos(System.nanoTime() - start));
  }
}
