package dev.weir.connectors.documents;

import dev.weir.base.Json;
import dev.weir.load.ConnectorContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Each item is a document, and the tags command reads its columns out of it. */
class DocumentsContractTest extends ConnectorContract {
  @Override
  protected String from() {
    return "{documents: landing, settle: 0, extract: nothing, tags: [cat]}";
  }

  @Override
  protected void deliver(List<Item> items) throws IOException {
    Path folder = Files.createDirectories(project.resolve("landing"));
    for (Item item : items) {
      Files.writeString(folder.resolve(item.id() + ".json"), Json.write(item));
    }
  }

  @Override
  protected boolean deliversEachRowAlone() {
    return true;
  }
}
