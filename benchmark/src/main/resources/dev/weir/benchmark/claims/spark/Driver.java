import java.nio.file.Path;
import java.time.Duration;
import org.apache.spark.sql.SparkSession;

/** Runs each argument as a statement, and prints how long they took once Spark was warm. */
class Driver {
  public static void main(String[] statements) {
    SparkSession spark =
        SparkSession.builder()
            .master("local[*]")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.log.level", "ERROR")
            .config("spark.local.dir", "scratch")
            .config("spark.sql.shuffle.partitions", 4 * Runtime.getRuntime().availableProcessors())
            // The week's rows are then sent to the scan, and the table is not shuffled.
            .config("spark.sql.autoBroadcastJoinThreshold", "256m")
            .config("spark.sql.session.timeZone", "UTC")
            .config(
                "spark.sql.extensions",
                "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions")
            .config("spark.sql.catalog.lake", "org.apache.iceberg.spark.SparkCatalog")
            .config("spark.sql.catalog.lake.type", "hadoop")
            .config("spark.sql.catalog.lake.warehouse", Path.of("lake").toUri().toString())
            .config("spark.sql.defaultCatalog", "lake")
            .getOrCreate();
    // Loading the classes of a first query and a first write is a part of starting.
    spark.sql("create or replace table warm using iceberg as select distinct id from range(1000)");
    spark.sql("select sum(id) from warm").collect();

    long start = System.nanoTime();
    for (String statement : statements) {
      spark.sql(statement);
    }
    System.out.println(Duration.ofNanos(System.nanoTime() - start));
    spark.stop();
  }
}
