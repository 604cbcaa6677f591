package dev.weir.load;

import dev.weir.base.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

class JsonLinesContractTest extends ConnectorContract {
  @Override
  protected String from() {
    return "{files: landing, settle: 0}";
  }

  @Override
  protected void deliver(List<Item> items) throws IOException {
    Path folder = Files.createDirectories(project.resolve("landing"));
    Files.write(
        folder.resolve("%03d.jsonl".formatted(items.get(0).id())),
        items.stream().map(Json::write).toList());
  }
}
