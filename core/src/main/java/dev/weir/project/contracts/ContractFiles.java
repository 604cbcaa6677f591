package dev.weir.project.contracts;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.files.ProjectFile;
import dev.weir.project.manifest.DataContract;
import dev.weir.project.manifest.Inventory;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Node;
import dev.weir.project.yaml.Yaml;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Reads contract files of either form. */
public final class ContractFiles {
  private ContractFiles() {}

  /** The contracts by the id of their model, which has at most one. */
  public static SortedMap<String, DataContract> read(
      List<ProjectFile> files,
      Collection<? extends Node> nodes,
      List<Inventory.Disabled> disabled,
      Consumer<Problem> warn) {
    SortedMap<String, DataContract> contracts = new TreeMap<>();
    for (ProjectFile file : files) {
      Binder binder = new Binder(nodes, disabled, file.folders(), warn);
      BiConsumer<Model, DataContract> keep = (model, contract) -> add(contracts, model, contract);
      Yaml document = Yaml.read(file.absolute(), file.location().file());
      if (document.find("apiVersion").isPresent() || document.find("kind").isPresent()) {
        new OdcsDocument(document, binder, warn).read(keep);
      } else {
        document.allowOnly(List.of("contract", "apiVersion", "kind"));
        ShortForm.read(document.require("contract"), binder, keep);
      }
    }
    return Collections.unmodifiableSortedMap(contracts);
  }

  private static void add(SortedMap<String, DataContract> all, Model model, DataContract contract) {
    DataContract other = all.put(model.id(), contract);
    if (other != null) {
      throw Problem.of(
              ErrorCode.DUPLICATE_NAME,
              "The model %s already has the contract %s, at %s.",
              model.name(),
              other.title(),
              other.location())
          .at(contract.location())
          .withHint("Keep one contract for a model, or name another model in this one.")
          .toException();
    }
  }
}
