package dev.weir.connectors.spark;

import dev.weir.connectors.spark.connect.Gear;
import dev.weir.connectors.spark.connect.Link;
import dev.weir.connectors.spark.sql.Binder;
import dev.weir.connectors.spark.sql.Sizes;
import dev.weir.connectors.spark.sql.Statement;
import dev.weir.connectors.spark.storage.Registrations;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.connect.Dataset;
import org.apache.spark.sql.connect.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.VariantType;

/** The temporary views of one step, and the rows that the executors keep for some of them. */
final class WorkingRows {
  private static final long MOST_MEASURED_ROWS = 1_000_000;

  private final Supplier<Link> link;
  private final Binder binder;
  private final Sizes sizes;
  private final Set<String> holding = new TreeSet<>();

  WorkingRows(Supplier<Link> link, Binder binder, Registrations registrations) {
    this.link = link;
    this.binder = binder;
    this.sizes = new Sizes(file -> registrations.size(file).orElse(Sizes.LARGE), this::measure);
  }

  Sizes.Inputs inputsOf(Statement statement) {
    return sizes.of(statement);
  }

  /** Within a call of the link. */
  void keep(String name, Dataset<?> rows, Sizes.Inputs from) {
    // A checkpoint that is read twice may have constraints on columns that it lacks, over which a
    // union fails. A projection drops those, and stays in the plan only if it drops a column too.
    String spare = "__weir_spare";
    name(name, rows.withColumn(spare, functions.lit(true)).localCheckpoint().drop(spare));
    sizes.kept(name, from);
    holding.add(name);
  }

  /** Within a call of the link. */
  void view(String name, Dataset<?> rows, long bytes) {
    name(name, rows);
    sizes.viewed(name, bytes);
  }

  private void name(String name, Dataset<?> rows) {
    rows.createOrReplaceTempView(name);
    binder.hide(name);
  }

  /**
   * To drop a view costs a statement, so one that holds little stays until another takes its name.
   * A session that is broken or spent takes its rows with it.
   */
  void release(String name) {
    binder.uncover(name);
    boolean isSmall = sizes.forget(name);
    if (holding.remove(name) && !isSmall && !link.get().isSpent()) {
      link.get().call("", spark -> spark.catalog().dropTempView(name));
    }
  }

  void releaseAll() {
    List.copyOf(holding).forEach(this::release);
  }

  /** It reads no more rows than it takes to tell that they are many. */
  private long measure(String name) {
    link.get().shift(Gear.SINGLE);
    return link.get().call("", spark -> measure(spark, name));
  }

  private static long measure(SparkSession spark, String name) {
    StructField[] fields = spark.table(name).schema().fields();
    long fixed = (long) Long.BYTES * (fields.length + 1);
    long most = Math.min(MOST_MEASURED_ROWS, Sizes.LARGE / fixed);
    StringBuilder bytes = new StringBuilder().append(fixed).append('L');
    List<String> places = new ArrayList<>();
    for (StructField field : fields) {
      String place = "c" + places.size();
      places.add(place);
      if (variesInLength(field.dataType())) {
        bytes.append(" + coalesce(octet_length(cast(%s as string)), 0)".formatted(place));
      }
    }
    String query =
        "select count(*), coalesce(sum(%s), 0) from (select /*+ coalesce(1) */ * from %s limit %d) as kept(%s)"
            .formatted(bytes, name, most, String.join(", ", places));
    Row found = Sender.rowsOf(spark, query).toDF("rows", "bytes").collectAsList().get(0);
    return found.getLong(0) == most ? Sizes.LARGE : found.getLong(1);
  }

  private static boolean variesInLength(DataType type) {
    return type instanceof StringType
        || type instanceof BinaryType
        || type instanceof ArrayType
        || type instanceof MapType
        || type instanceof StructType
        || type instanceof VariantType;
  }
}
