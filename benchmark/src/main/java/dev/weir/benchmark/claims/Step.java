package dev.weir.benchmark.claims;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One timed process. A week follows the step before it, in the same folder. */
enum Step {
  FIRST_BUILD("first build"),
  WEEK("one more week"),
  LOAD("the load alone"),
  UPSERT("the week's upsert alone");

  final String work;

  Step(String work) {
    this.work = work;
  }

  boolean isWeek() {
    return this == WEEK || this == UPSERT;
  }

  boolean buildsModels() {
    return this == FIRST_BUILD || this == WEEK;
  }

  /** The tables whose rows are compared. */
  List<String> tables() {
    return buildsModels()
        ? Stream.concat(Stream.of("claims", "claim_lines"), Texts.SUMMARIES.stream()).toList()
        : List.of("claims");
  }

  /** A table's columns, as text, since the contestants need not agree on the width of a number. */
  static String columnsOf(String table) {
    String names =
        switch (table) {
          case "claims" ->
              "claim_id patient_id diagnosis_code service_date practitioner_id practitioner_role"
                  + " zip charge payer place_of_service procedure_code units updated_at";
          case "claim_lines" ->
              "line_id claim_id patient_id diagnosis_code chapter service_date zip payer"
                  + " place_of_service units charge";
          case "monthly_chapters" -> "month chapter lines charged";
          case "weekly_regions" -> "week region lines charged";
          default -> "week region lines usual_lines";
        };
    return Stream.of(names.split(" "))
        .map(name -> name + "::varchar")
        .collect(Collectors.joining(", "));
  }
}
