package dev.weir.connectors.azure;

import com.azure.core.http.rest.PagedResponse;
import com.azure.core.util.BinaryData;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.models.BlobItem;
import com.azure.storage.blob.models.BlobListDetails;
import com.azure.storage.blob.models.BlobRange;
import com.azure.storage.blob.models.ListBlobsOptions;
import com.azure.storage.blob.options.BlobInputStreamOptions;
import com.azure.storage.blob.specialized.BlobInputStream;
import com.azure.storage.blob.specialized.BlockBlobClient;
import dev.weir.lake.store.Bucket;
import dev.weir.lake.store.StoreFault;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A warehouse's container, through the account's Blob endpoint.
 *
 * @param mask takes the secrets out of a text
 */
record AzureBucket(
    BlobContainerClient container, UnaryOperator<String> mask, Map<String, String> ioProperties)
    implements Bucket {
  /** The transport holds each request and answer whole, and eight go at a time. */
  private static final int BLOCK_BYTES = 4 << 20;

  private static final int CONFLICT = 409;

  @Override
  public Page list(String prefix, Depth depth, @Nullable String token) {
    ListBlobsOptions options =
        new ListBlobsOptions()
            .setPrefix(prefix.isEmpty() ? null : prefix)
            .setDetails(new BlobListDetails().setRetrieveMetadata(true));
    return send(
        () -> {
          PagedResponse<BlobItem> page =
              (depth == Depth.ALL
                      ? container.listBlobs(options, null)
                      : container.listBlobsByHierarchy("/", options, null))
                  .iterableByPage(token)
                  .iterator()
                  .next();
          String next = page.getContinuationToken();
          return new Page(
              page.getValue().stream().map(AzureBucket::entry).toList(),
              next == null || next.isEmpty() ? null : next);
        });
  }

  private static Entry entry(BlobItem item) {
    String key = item.getName();
    return Boolean.TRUE.equals(item.isPrefix())
        ? new Entry(key.substring(0, key.length() - 1), true, 0, Instant.EPOCH)
        : new Entry(
            key,
            AzureStore.isFolder(item),
            item.getProperties().getContentLength(),
            item.getProperties().getLastModified().toInstant());
  }

  @Override
  public long size(String key) {
    return send(() -> blob(key).getProperties().getBlobSize());
  }

  @Override
  public Download download(String key, long from) {
    BlobInputStreamOptions options =
        new BlobInputStreamOptions().setRange(new BlobRange(from)).setBlockSize(BLOCK_BYTES);
    BlobInputStream chunks = send(() -> blob(key).openInputStream(options));
    InputStream content =
        new FilterInputStream(chunks) {
          /** The SDK's stream sends further requests, and fails with unchecked exceptions. */
          @Override
          public int read(byte[] bytes, int offset, int length) throws IOException {
            try {
              return chunks.read(bytes, offset, length);
            } catch (IOException | RuntimeException failure) {
              throw new IOException(mask.apply(failure.toString()), failure);
            }
          }
        };
    return new Download(content, chunks.getProperties().getBlobSize() - from);
  }

  /** Blocks belong to no file until their list is committed. */
  @Override
  public void upload(String key, Path file) {
    BlockBlobClient blob = blob(key);
    long bytes = file.toFile().length();
    if (bytes <= BLOCK_BYTES) {
      send(() -> blob.upload(block(file, 0, bytes), true));
      return;
    }
    List<String> blocks = new ArrayList<>();
    for (long start = 0; start < bytes; start += BLOCK_BYTES) {
      BinaryData block = block(file, start, Math.min(BLOCK_BYTES, bytes - start));
      String id =
          Base64.getEncoder()
              .encodeToString(HexFormat.of().toHexDigits(start).getBytes(StandardCharsets.UTF_8));
      send(
          () -> {
            blob.stageBlock(id, block);
            return blocks.add(id);
          });
    }
    send(() -> blob.commitBlockList(blocks, true));
  }

  private static BinaryData block(Path file, long start, long bytes) {
    return BinaryData.fromFile(file, start, bytes);
  }

  /** An account with real folders takes no batches. */
  @Override
  public int deleteLimit() {
    return 1;
  }

  @Override
  public void delete(List<String> keys) {
    keys.forEach(key -> send(() -> blob(key).deleteIfExists()));
  }

  @Override
  public void deleteFolder(String key) {
    try {
      delete(List.of(key));
    } catch (StoreFault fault) {
      if (fault.status() != CONFLICT) {
        throw fault;
      }
    }
  }

  private BlockBlobClient blob(String key) {
    return container.getBlobClient(key).getBlockBlobClient();
  }

  private <T> T send(Supplier<T> request) {
    try {
      return request.get();
    } catch (RuntimeException failure) {
      throw new StoreFault(AzureStore.status(failure), mask.apply(AzureStore.cause(failure)), null);
    }
  }

  /** Leaves the properties out, since they may hold a key. */
  @Override
  public String toString() {
    return container.getBlobContainerName();
  }

  /** The JDK's HTTP client ends when nothing refers to it. */
  @Override
  public void close() {}
}
