package dev.weir.run.openlineage;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.Json;
import dev.weir.base.Versions;
import dev.weir.engine.lineage.Edge;
import dev.weir.engine.lineage.Influence;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Optional;
import java.util.SortedSet;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The parts of an event, as version 2-0-2 of OpenLineage has them. */
final class Spec {
  private static final String SITE = "https://openlineage.io/spec/";
  private static final String PRODUCER = "urn:weir:" + Versions.CURRENT.weir();

  private Spec() {}

  /** One run of one job. */
  record JobRun(String namespace, String job, UUID id) {
    /** Empty unless the text is {@code namespace/job/id}. */
    static Optional<JobRun> parse(String text) {
      Matcher parts =
          Pattern.compile("(.+)/([^/]+)/(\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12})")
              .matcher(text);
      return parts.matches()
          ? Optional.of(new JobRun(parts.group(1), parts.group(2), UUID.fromString(parts.group(3))))
          : Optional.empty();
    }

    JobRun child(String name) {
      return new JobRun(
          namespace, name, UUID.nameUUIDFromBytes((id + name).getBytes(StandardCharsets.UTF_8)));
    }

    void writeTo(ObjectNode holder) {
      holder.putObject("run").put("runId", id.toString());
      holder.putObject("job").put("namespace", namespace).put("name", job);
    }
  }

  /** What an event says of its run. */
  enum Phase {
    START,
    COMPLETE,
    ABORT,
    FAIL
  }

  /** The facets that Weir gives, each with its key and its schema. */
  enum Facet {
    PARENT("/run/facets/parent", "1-2-0", "ParentRunFacet"),
    ERROR("/run/facets/errorMessage", "1-0-1", "ErrorMessageRunFacet"),
    JOB_TYPE("/job/facets/jobType", "2-0-4", "JobTypeJobFacet"),
    SQL("/job/facets/sql", "1-1-0", "SQLJobFacet"),
    SCHEMA("/facets/schema", "1-2-0", "SchemaDatasetFacet"),
    COLUMNS("/facets/columnLineage", "1-2-0", "ColumnLineageDatasetFacet"),
    STATISTICS("/outputFacets/outputStatistics", "1-0-2", "OutputStatisticsOutputDatasetFacet");

    private final String place;
    private final String schema;

    Facet(String place, String version, String name) {
      this.place = place;
      this.schema = SITE + "facets/%s/%s.json#/$defs/%2$s".formatted(version, name);
    }

    /** Adds the facet to an event or a dataset, and gives it to be filled. */
    ObjectNode in(ObjectNode holder) {
      return holder.withObject(place).put("_producer", PRODUCER).put("_schemaURL", schema);
    }
  }

  static ObjectNode event(
      Phase type, Instant time, JobRun run, String jobType, Optional<JobRun> parent) {
    ObjectNode event =
        Json.MAPPER
            .createObjectNode()
            .put("eventType", type.name())
            .put("eventTime", time.toString())
            .put("producer", PRODUCER)
            .put("schemaURL", SITE + "2-0-2/OpenLineage.json#/$defs/RunEvent");
    run.writeTo(event);
    parent.ifPresent(other -> other.writeTo(Facet.PARENT.in(event)));
    Facet.JOB_TYPE
        .in(event)
        .put("processingType", "BATCH")
        .put("integration", "WEIR")
        .put("jobType", jobType);
    return event;
  }

  static void error(ObjectNode event, String message) {
    Facet.ERROR.in(event).put("message", message).put("programmingLanguage", "SQL");
  }

  /** The columns that some edges come from, as the input fields of column lineage. */
  static void inputFields(ArrayNode fields, SortedSet<Edge> edges, String namespace) {
    Edge.byColumn(edges)
        .forEach(
            (column, influences) -> {
              ArrayNode transformations =
                  fields
                      .addObject()
                      .put("namespace", namespace)
                      .put("name", column.relation().toString())
                      .put("field", column.name())
                      .putArray("transformations");
              influences.stream()
                  .map(Spec::transformation)
                  .distinct()
                  .forEach(transformations::add);
            });
  }

  private static ObjectNode transformation(Influence influence) {
    String subtype =
        switch (influence) {
          case COPIED -> "IDENTITY";
          case CHOSEN, CAST, TRANSFORMED -> "TRANSFORMATION";
          case PICKED, AGGREGATED, COUNTED -> "AGGREGATION";
          case CONDITION -> "CONDITIONAL";
          case GROUP -> "GROUP_BY";
          case WINDOW, FILTER, JOIN, SORT -> influence.name();
        };
    return Json.MAPPER
        .createObjectNode()
        .put("type", influence.isDirect() ? "DIRECT" : "INDIRECT")
        .put("subtype", subtype)
        .put("masking", influence == Influence.COUNTED);
  }
}
