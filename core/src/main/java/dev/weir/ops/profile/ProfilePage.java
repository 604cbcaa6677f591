package dev.weir.ops.profile;

import dev.weir.base.Resources;
import dev.weir.lake.LakeSettings;
import dev.weir.ops.export.OutputFile;
import dev.weir.ops.profile.Profile.Bin;
import dev.weir.ops.profile.Profile.Correlations;
import dev.weir.ops.profile.Profile.Distribution;
import dev.weir.ops.profile.Profile.Frequency;
import dev.weir.ops.profile.Profile.Summary;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A profile as one HTML page, which has no script and loads nothing. */
public final class ProfilePage {
  private static final String HEAD =
      """
      <!doctype html>
      <html lang="en"><meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      """;

  private final Profile profile;
  private final UnaryOperator<String> mask;
  private final StringBuilder page = new StringBuilder(HEAD);

  /** {@code mask} hides secrets in the texts. Use the page once. */
  public ProfilePage(Profile profile, UnaryOperator<String> mask) {
    this.profile = profile;
    this.mask = mask;
  }

  /** Replaces a file outside the lake, whole or not at all. */
  public void write(Path path, LakeSettings lake) {
    OutputFile.at(path, lake)
        .replaceWith(
            file -> {
              Files.writeString(file, render());
              return profile.rows();
            });
  }

  private String render() {
    page.append("<style>").append(Resources.text(ProfilePage.class, "profile.css"));
    add("</style><title>Profile of %s</title>", profile.source());
    add("<h1>%s</h1>", profile.source());
    profile.held().forEach(load -> add("<p><strong>%s</strong></p>", load.notice()));
    add("<p>Rows: %s. Columns: %s.</p><main>", count(profile.rows()), profile.columns().size());
    profile.columns().forEach(this::column);
    add("</main>");
    if (!profile.correlations().columns().isEmpty()) {
      correlations(profile.correlations());
    }
    return page.append("</html>\n").toString();
  }

  private void column(Summary column) {
    add("<section><h2>%s <small>%s</small></h2>", column.name(), column.type());
    Distribution distribution = column.distribution();
    if (distribution != null) {
      histogram(distribution.histogram());
    }
    add("<dl>");
    PersonalShape shape = column.looksLike();
    if (shape != null) {
      fact("Personal?", shape.advice());
    }
    fact("Nulls", count(column.nulls()) + " (" + percent(column.nulls(), profile.rows()) + ")");
    fact("Distinct", count(column.distinct()));
    fact("Minimum", column.min());
    fact("Maximum", column.max());
    if (distribution != null) {
      spread(distribution);
    }
    add("</dl>");
    top(column.top());
    add("</section>");
  }

  private void spread(Distribution distribution) {
    fact("Mean", distribution.mean());
    fact("Deviation", distribution.deviation());
    distribution.quantiles().forEach(each -> fact(each.percent() + "% quantile", each.value()));
    if (distribution.notFinite() > 0) {
      fact("Not finite", count(distribution.notFinite()));
    }
    List<Value> farthest = distribution.outliers().farthest();
    fact("Outliers", count(distribution.outliers().rows()));
    if (!farthest.isEmpty()) {
      fact("Farthest", farthest.stream().map(Value::text).collect(Collectors.joining(", ")));
    }
  }

  private void histogram(List<Bin> bins) {
    long most = bins.stream().mapToLong(Bin::rows).max().orElseThrow();
    add("<div class=\"axis\"><span>Rows in the tallest bar: %s</span></div>", count(most));
    add("<div class=\"histogram\" role=\"img\" aria-label=\"Histogram\">");
    for (Bin bin : bins) {
      add("<div title=\"%s to %s: %s\">", bin.from().text(), bin.to().text(), count(bin.rows()));
      if (bin.rows() > 0) {
        add("<i style=\"height:%s\"></i>", percent(bin.rows(), most));
      }
      add("</div>");
    }
    add(
        "</div><div class=\"axis\"><span>%s</span><span>%s</span></div>",
        bins.get(0).from().text(), bins.get(bins.size() - 1).to().text());
  }

  private void top(List<Frequency> top) {
    if (top.isEmpty()) {
      return;
    }
    add("<h3>Most frequent</h3><table class=\"top\">");
    for (Frequency each : top) {
      add(
          "<tr><td title=\"%1$s\">%1$s<td><i style=\"width:%2$s\"></i><td>%3$s",
          each.value().text().isEmpty() ? "''" : each.value().text(),
          percent(each.rows(), profile.rows()),
          count(each.rows()));
    }
    add("</table>");
  }

  private void correlations(Correlations correlations) {
    add("<section class=\"wide\"><h2>Correlations <small>Pearson</small></h2>");
    add("<table class=\"matrix\"><tr><td>");
    correlations.columns().forEach(name -> add("<th scope=\"col\">%s", name));
    for (int row = 0; row < correlations.columns().size(); row++) {
      add("<tr><th scope=\"row\">%s", correlations.columns().get(row));
      for (Double number : correlations.matrix().get(row)) {
        if (number == null) {
          add("<td>-");
        } else {
          add(
              "<td style=\"background:rgb(%s / %s)\">%s",
              number < 0 ? "230 120 40" : "60 130 220",
              Correlations.text(Math.abs(number) * 0.7),
              Correlations.text(number));
        }
      }
    }
    add("</table>");
    if (!correlations.leftOut().isEmpty()) {
      add("<p>Left out: %s.</p>", String.join(", ", correlations.leftOut()));
    }
    add("</section>");
  }

  private void fact(String name, @Nullable Value value) {
    if (value != null) {
      fact(name, value.text());
    }
  }

  private void fact(String name, String value) {
    add("<dt>%s<dd>%s", name, value);
  }

  /** The one way onto the page. Every value is escaped, for text and for quoted attributes. */
  private void add(String markup, Object... values) {
    Object[] escaped = new Object[values.length];
    for (int index = 0; index < values.length; index++) {
      escaped[index] =
          mask.apply(values[index].toString())
              .replace("&", "&amp;")
              .replace("<", "&lt;")
              .replace(">", "&gt;")
              .replace("\"", "&quot;");
    }
    page.append(markup.formatted(escaped));
  }

  private static String count(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  private static String percent(long part, long whole) {
    return String.format(Locale.ROOT, "%.1f%%", 100.0 * part / Math.max(1, whole));
  }
}
