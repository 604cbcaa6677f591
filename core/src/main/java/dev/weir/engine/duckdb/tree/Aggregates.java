package dev.weir.engine.duckdb.tree;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.engine.lineage.Influence;
import java.util.Optional;
import java.util.Set;

/** The built-in aggregate functions, which a syntax tree does not tell from the others. */
public final class Aggregates {
  /** Those that give one of the values of their first argument. */
  private static final Set<String> PICKING =
      names(
          """
          any_value arbitrary arg_max arg_max_null arg_max_nulls_last arg_min arg_min_null
          arg_min_nulls_last argmax argmin first last max max_by min min_by mode quantile
          quantile_disc""");

  private static final Set<String> BY_VALUE = names("max min quantile quantile_disc");

  private static final Set<String> COUNTING =
      names("approx_count_distinct count count_if count_star countif regr_count");

  /** With the built-in macros that are made of aggregates. */
  private static final Set<String> OTHERS =
      names(
          """
          approx_quantile approx_top_k array_agg avg bit_and bit_or bit_xor bitstring_agg bool_and
          bool_or combine_aggr corr covar_pop covar_samp decimal_average entropy favg fsum
          geomean geometric_mean group_concat histogram histogram_exact json_group_array
          json_group_object json_group_structure kahan_sum kurtosis kurtosis_pop list listagg lttb
          mad mean median product quantile_cont regr_avgx regr_avgy regr_intercept regr_r2
          regr_slope regr_sxx regr_sxy regr_syy reservoir_quantile sem skewness stddev stddev_pop
          stddev_samp string_agg sum sum_no_overflow sumkahan var_pop var_samp variance
          variant_group_array variant_group_object wavg weighted_avg""");

  private static final Set<String> ORDERED =
      names(
          """
          any_value arbitrary array_agg first group_concat json_group_array json_group_object last
          list listagg string_agg""");

  private Aggregates() {}

  /** Whether a call's result depends on the order in which the rows happen to come. */
  public static boolean dependsOnArrival(JsonNode call) {
    return isCall(call)
        && ORDERED.contains(Trees.function(call))
        && !call.path("order_bys").has("orders");
  }

  /** Whether a call picks one of several values that may be equally good. */
  public static boolean breaksTies(JsonNode call) {
    String function = Trees.function(call);
    return PICKING.contains(function) && !BY_VALUE.contains(function);
  }

  /** What a function's first argument does for its result, if it is an aggregate. */
  public static Optional<Influence> influence(String function) {
    if (PICKING.contains(function)) {
      return Optional.of(Influence.PICKED);
    }
    if (COUNTING.contains(function)) {
      return Optional.of(Influence.COUNTED);
    }
    return OTHERS.contains(function) ? Optional.of(Influence.AGGREGATED) : Optional.empty();
  }

  /** Whether an expression is the call of an aggregate, and not over a window. */
  public static boolean isCall(JsonNode expression) {
    return Trees.is(expression, "FUNCTION") && influence(Trees.function(expression)).isPresent();
  }

  private static Set<String> names(String text) {
    return Set.of(text.replace('\n', ' ').split(" ", -1));
  }
}
