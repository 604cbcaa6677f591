package dev.weir.cases;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One step of a case: {@code >>> VERB REST}, and the lines under it. */
record Step(String verb, String rest, String body) {
  /** The steps of a file, with those of the files that it includes. */
  static List<Step> read(Path file) throws IOException {
    List<Step> steps = new ArrayList<>();
    List<String> blocks = List.of(("\n" + Files.readString(file)).split("\n>>> ", -1));
    for (String block : blocks.subList(1, blocks.size())) {
      String[] headAndBody = (block + "\n").split("\n", 2);
      String[] head = headAndBody[0].split(" ", 2);
      String rest = head.length > 1 ? head[1] : "";
      if (head[0].equals("include")) {
        steps.addAll(read(file.resolveSibling(rest)));
      } else {
        steps.add(new Step(head[0], rest, headAndBody[1].replaceFirst("\n+\\z", "")));
      }
    }
    return steps;
  }

  List<String> lines() {
    return body.lines().toList();
  }

  @Override
  public String toString() {
    return ">>> " + verb + " " + rest;
  }
}
