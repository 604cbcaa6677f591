package dev.weir.project.packages;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * A package to add to the project's list.
 *
 * @param source hub, git or local
 * @param text its name, URL or path, then {@code @} and a version or revision if it has one
 */
public record Addition(String source, String text) {
  /** The file's text with the package in place of any earlier entry for it. Comments are kept. */
  String applyTo(String file) {
    DumperOptions style = LockFile.blockStyle();
    style.setProcessComments(true);
    Yaml yaml = new Yaml(new LoaderOptions().setProcessComments(true), style);
    Map<String, Object> entry = entry();
    MappingNode document =
        yaml.compose(new StringReader(file)) instanceof MappingNode written
                && !written.getValue().isEmpty()
            ? written
            : (MappingNode) yaml.represent(Map.of());
    document.setFlowStyle(DumperOptions.FlowStyle.BLOCK);
    List<Node> items = new ArrayList<>();
    NodeTuple listed = find(document, "packages").orElse(null);
    if (listed != null && listed.getValueNode() instanceof SequenceNode sequence) {
      items.addAll(sequence.getValue());
    }
    items.removeIf(item -> item instanceof MappingNode mapping && isSame(mapping, entry));
    items.add(yaml.represent(entry));
    document.getValue().remove(listed);
    document
        .getValue()
        .add(
            new NodeTuple(
                listed == null ? yaml.represent("packages") : listed.getKeyNode(),
                new SequenceNode(Tag.SEQ, items, DumperOptions.FlowStyle.BLOCK)));
    StringWriter changed = new StringWriter();
    yaml.serialize(document, changed);
    return changed.toString();
  }

  private String key() {
    return source.equals("hub") ? "package" : source;
  }

  private Map<String, Object> entry() {
    // An @ before the path of a URL ends the user's name.
    int path = text.indexOf('/', text.contains("://") ? text.indexOf("://") + 3 : 0);
    int at = source.equals("local") ? -1 : text.indexOf('@', Math.max(path, text.indexOf(':')) + 1);
    Map<String, Object> entry = new LinkedHashMap<>();
    entry.put(key(), at < 0 ? text : text.substring(0, at));
    String version = text.substring(at + 1);
    if (at >= 0 && source.equals("git")) {
      entry.put("revision", version);
    } else if (at >= 0) {
      entry.put("version", version.contains(",") ? List.of(version.split(",", -1)) : version);
    } else if (source.equals("hub")) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "A hub package needs a version.")
          .withHint("For example: --add-package " + text + "@1.0.0")
          .toException();
    }
    return entry;
  }

  private boolean isSame(MappingNode item, Map<String, Object> entry) {
    return find(item, key())
        .filter(
            pair ->
                pair.getValueNode() instanceof ScalarNode value
                    && value.getValue().equals(entry.get(key())))
        .isPresent();
  }

  private static Optional<NodeTuple> find(MappingNode mapping, String key) {
    return mapping.getValue().stream()
        .filter(pair -> pair.getKeyNode() instanceof ScalarNode name && name.getValue().equals(key))
        .findFirst();
  }
}
