package dev.weir.connectors.spark;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.connectors.spark.connect.Cluster;
import dev.weir.connectors.spark.connect.Gear;
import dev.weir.connectors.spark.connect.Link;
import dev.weir.connectors.spark.function.Functions;
import dev.weir.connectors.spark.sql.Binder;
import dev.weir.connectors.spark.sql.LakeNames;
import dev.weir.connectors.spark.sql.Sizes;
import dev.weir.connectors.spark.sql.Statement;
import dev.weir.connectors.spark.storage.Registrations;
import dev.weir.engine.ClusterEngine;
import dev.weir.engine.SqlException;
import dev.weir.engine.sql.Rewrite;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.connect.Dataset;
import org.apache.spark.sql.connect.SparkSession;
import org.jspecify.annotations.Nullable;
import scala.runtime.BoxedUnit;

/** Sends one session's statements to the cluster. It connects when the first has to run. */
final class Sender implements AutoCloseable {
  private static final Pattern MISSING_TABLE =
      Pattern.compile("\\[TABLE_OR_VIEW_NOT_FOUND] The table or view \\S*`([^`]+)` cannot");

  private final ClusterEngine.Setting setting;
  private final Cluster cluster;
  private final Map<String, String> settings;
  private final LakeNames names;
  private final Binder binder;
  private final WorkingRows working;
  private Gear gear = Gear.FULL;
  private @Nullable Link link;

  Sender(
      ClusterEngine.Setting setting,
      Cluster cluster,
      Map<String, String> settings,
      LakeNames names,
      Binder binder,
      Registrations registrations) {
    this.setting = setting;
    this.cluster = cluster;
    this.settings = settings;
    this.names = names;
    this.binder = binder;
    this.working = new WorkingRows(this::link, binder, registrations);
  }

  Link link() {
    if (link == null) {
      link = cluster.take(settings);
    }
    return link;
  }

  /** They live on the link, and are released before it is given back. */
  WorkingRows working() {
    return working;
  }

  /** Does work whose statements run in another gear. */
  <T> T in(Gear other, Supplier<T> work) {
    Gear before = gear;
    gear = other;
    try {
      return work.get();
    } finally {
      gear = before;
    }
  }

  /** Does work on the rows of a query, which are not computed until the work asks for them. */
  <T> T query(String query, Function<Dataset<org.apache.spark.sql.Row>, T> work) {
    return send(binder.parse(query), (spark, sql) -> work.apply(rowsOf(spark, sql)));
  }

  /** {@link SparkSession#sql} would cost a round trip more, to ask whether this is a command. */
  static Dataset<org.apache.spark.sql.Row> rowsOf(SparkSession spark, String query) {
    return spark.newDataFrame(
        relation -> {
          relation.getSqlBuilder().setQuery(query);
          return BoxedUnit.UNIT;
        });
  }

  <T> T send(Statement statement, BiFunction<SparkSession, String, T> work) {
    return send(statement, working.inputsOf(statement), work);
  }

  <T> T send(Statement statement, Sizes.Inputs inputs, BiFunction<SparkSession, String, T> work) {
    try {
      Rewrite bound = binder.bind(statement, inputs);
      link().shift(inputs.gear(gear));
      return bound.run(sql -> withFunctionsOf(sql).call(sql, spark -> work.apply(spark, sql)));
    } catch (SqlException failure) {
      Matcher missing = MISSING_TABLE.matcher(failure.problem().message());
      if (!missing.lookingAt()) {
        throw failure;
      }
      Problem told =
          Problem.of(ErrorCode.SQL_ERROR, "The table or view %s does not exist.", missing.group(1));
      throw failure.telling(names.suggesting(told, missing.group(1)));
    }
  }

  private Link withFunctionsOf(String sql) {
    for (String name : Functions.calledIn(sql)) {
      link().sendCode();
      link()
          .provide(
              name, spark -> Functions.register(name, spark.udf(), setting.options().piiKey()));
    }
    return link();
  }

  @Override
  public void close() {
    if (link != null) {
      try {
        working.releaseAll();
      } catch (WeirException broken) {
        link.spend();
      }
      cluster.giveBack(link);
      link = null;
    }
  }
}
