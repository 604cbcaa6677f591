package dev.weir.load;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

class FilesContractTest extends ConnectorContract {
  @Override
  protected String from() {
    return "{files: landing, settle: 0}";
  }

  @Override
  protected void deliver(List<Item> items) throws IOException {
    Path folder = Files.createDirectories(project.resolve("landing"));
    Files.writeString(
        folder.resolve("%03d.csv".formatted(items.get(0).id())),
        items.stream()
            .map(item -> item.id() + "," + item.amount() + "\n")
            .collect(Collectors.joining("", "id,amount\n", "")));
  }
}
