package dev.weir.benchmark.claims;

import java.util.List;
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

  /** A table's columns, in types that are the same whatever widths a contestant has chosen. */
  static String columnsOf(String table) {
    return switch (table) {
      case "claims" ->
          "claim_id, patient_id, diagnosis_code, service_date, practitioner_id::bigint,"
              + " practitioner_role, zip, charge::decimal(18, 2), payer, place_of_service,"
              + " procedure_code::bigint, units::bigint, updated_at::timestamp";
      case "claim_lines" ->
          "line_id, claim_id, patient_id, diagnosis_code, chapter, service_date, zip, payer,"
              + " place_of_service, units::bigint, charge::decimal(18, 2)";
      case "monthly_chapters" -> "month, chapter, lines::bigint, charged::decimal(18, 2)";
      case "weekly_regions" -> "week, region, lines::bigint, charged::decimal(18, 2)";
      default -> "week, region, lines::bigint, usual_lines";
    };
  }
}
