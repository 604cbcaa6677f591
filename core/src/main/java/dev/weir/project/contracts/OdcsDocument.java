package dev.weir.project.contracts;

import dev.weir.base.ErrorCode;
import dev.weir.base.LoadMarks;
import dev.weir.base.Problem;
import dev.weir.project.manifest.DataContract;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Term;
import dev.weir.project.yaml.Yaml;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads a file in the Open Data Contract Standard 3. Each object of its schema is one contract. */
final class OdcsDocument {
  private static final List<String> KEYS =
      Values.keys(
          "apiVersion kind id name version status tenant tags servers dataProduct description"
              + " domain schema support price team roles slaDefaultElement slaProperties"
              + " authoritativeDefinitions customProperties contractCreatedTs");
  private static final List<String> OBJECT_KEYS =
      Values.keys(OdcsProperties.ELEMENT_KEYS + " dataGranularityDescription");
  private static final List<String> LEVEL_KEYS =
      Values.keys("id property value valueExt unit element driver description scheduler schedule");

  private final Yaml document;
  private final Binder binder;
  private final Consumer<Problem> warn;
  private final List<Yaml> objects;

  /** By object, which is its own identity. One whose model is disabled is absent. */
  private final Map<Yaml, Model> models = new LinkedHashMap<>();

  /** A property of an object of this file. */
  private record Element(Yaml object, String column) {}

  OdcsDocument(Yaml document, Binder binder, Consumer<Problem> warn) {
    Yaml standard = document.require("apiVersion");
    if (!standard.text().startsWith("v3.")) {
      throw Problem.of(
              ErrorCode.NOT_SUPPORTED,
              "Weir reads version 3 of the Open Data Contract Standard, not %s.",
              standard.text())
          .at(standard.location())
          .withHint("Convert the file, and set apiVersion to v3.1.0.")
          .toException();
    }
    if (!document.allowOnly(KEYS).require("kind").text().equals("DataContract")) {
      throw document.get("kind").invalid("DataContract").toException();
    }
    this.document = document;
    this.binder = binder;
    this.warn = warn;
    this.objects = document.get("schema").items();
  }

  void read(BiConsumer<Model, DataContract> keep) {
    if (objects.isEmpty()) {
      warn.accept(
          Problem.of(
                  ErrorCode.INVALID_CONFIG, "The contract has no schema, so nothing is enforced.")
              .at(document.get("schema").location()));
    }
    for (Yaml object : objects) {
      binder
          .bind(clues(object.allowOnly(OBJECT_KEYS)))
          .ifPresent(found -> models.put(object, found));
    }
    models.forEach((object, model) -> keep.accept(model, contract(object, model)));
  }

  private Binder.Clues clues(Yaml object) {
    List<Yaml> names = new ArrayList<>();
    object.find("physicalName").ifPresent(names::add);
    names.add(object.require("name"));
    Optional<Yaml> model = OdcsProperties.custom(object, "model");
    if (objects.size() == 1) {
      document.find("name").ifPresent(names::add);
      model = model.or(() -> OdcsProperties.custom(document, "model"));
    }
    return new Binder.Clues(
        model,
        names,
        document.find("domain").map(Yaml::text),
        "'customProperties: [{property: model, value: NAME}]' on the object");
  }

  private DataContract contract(Yaml object, Model model) {
    Promises promises = new Promises();
    OdcsQuality quality = new OdcsQuality(object, model.relation(), promises);
    for (Yaml property : object.get("properties").items()) {
      new OdcsProperties(promises, document.require("apiVersion").text()).read(property);
      String column = OdcsProperties.column(property).text();
      property.get("quality").items().forEach(rule -> quality.read(rule, List.of(column)));
      for (Yaml link : property.get("relationships").items()) {
        link.allowOnly(Values.keys("type to customProperties"));
        for (Yaml target : link.require("to").oneOrMore()) {
          foreignKey(List.of(new Element(object, column)), target, promises);
        }
      }
    }
    object.get("quality").items().forEach(rule -> quality.read(rule, List.of()));
    for (Yaml link : object.get("relationships").items()) {
      Yaml from = link.allowOnly(Values.keys("type from to customProperties")).require("from");
      List<Element> own = elements(from);
      if (own.isEmpty() || !own.get(0).object().equals(object)) {
        promises.cannotCheck("the relationship from " + String.join(", ", from.texts()));
      } else {
        foreignKey(own, link.require("to"), promises);
      }
    }
    document.get("slaProperties").items().forEach(level -> serviceLevel(level, object, promises));
    return promises.finish(object.require("name"), document);
  }

  private void foreignKey(List<Element> own, Yaml to, Promises promises) {
    if (to.texts().size() != own.size()) {
      throw to.invalid("as many properties as 'from' has").toException();
    }
    List<Element> theirs = elements(to);
    Model parent = theirs.isEmpty() ? null : models.get(theirs.get(0).object());
    if (parent == null) {
      promises.cannotCheck("the relationship to " + String.join(", ", to.texts()));
      return;
    }
    promises.add(
        Term.of(Term.Kind.FOREIGN_KEY, own.stream().map(Element::column).toList(), to.location())
            .with(parent.relation().sql())
            .listing(new ArrayList<>(theirs.stream().map(Element::column).toList())));
  }

  /** Empty unless all the references are to properties of one object of this file. */
  private List<Element> elements(Yaml references) {
    List<Element> found =
        references.texts().stream().flatMap(text -> element(text).stream()).toList();
    boolean oneObject = found.stream().map(Element::object).distinct().count() == 1;
    return oneObject && found.size() == references.texts().size() ? found : List.of();
  }

  /** Resolves {@code object.property} and {@code schema/object_id/properties/property_id}. */
  private Optional<Element> element(String reference) {
    String[] path = reference.replaceFirst("^/?schema/(.*)/properties/", "$1.").split("\\.", -1);
    if (path.length != 2) {
      return Optional.empty();
    }
    return OdcsProperties.named(objects, path[0])
        .flatMap(
            object ->
                OdcsProperties.named(object.get("properties").items(), path[1])
                    .map(found -> new Element(object, OdcsProperties.column(found).text())));
  }

  private void serviceLevel(Yaml level, Yaml object, Promises promises) {
    String property = level.allowOnly(LEVEL_KEYS).require("property").text();
    if (!List.of("latency", "ly", "freshness").contains(property.toLowerCase(Locale.ROOT))) {
      promises.cannotCheck("slaProperties." + property);
      return;
    }
    Yaml value = level.require("value");
    String unit = level.find("unit").map(Yaml::text).orElse("");
    Yaml age = Yaml.of("value", (value.text() + " " + unit).strip(), value.location());
    // The standard allows any value. Less than a second is a time to answer, which no run can keep.
    if (Values.seconds(age.text())
        .filter(seconds -> seconds.signum() == 0 || seconds.compareTo(BigDecimal.ONE) >= 0)
        .isEmpty()) {
      promises.cannotCheck(
          "slaProperties.%s %s (not an age of a second or more, such as 4 d or PT12H)"
              .formatted(property, age.text()));
      return;
    }
    Optional<Yaml> written = level.find("element").or(() -> document.find("slaDefaultElement"));
    if (written.isEmpty()) {
      promises.add(Values.freshness(LoadMarks.LOADED_AT, age));
      return;
    }
    for (String name : Stream.of(written.get().text().split(",", -1)).map(String::strip).toList()) {
      boolean isBare = objects.size() == 1 && !name.contains(".") && !name.contains("/");
      Optional<Element> element = element(isBare ? object.get("name").text() + "." + name : name);
      if (element.isEmpty() && isBare) {
        promises.add(Values.freshness(name, age));
      } else if (element.isEmpty()) {
        promises.cannotCheck("slaProperties." + property + " of the unknown element " + name);
      } else if (element.get().object().equals(object)) {
        promises.add(Values.freshness(element.get().column(), age));
      }
    }
  }
}
