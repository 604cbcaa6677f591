package dev.weir.connectors.azure;

import com.azure.core.http.rest.PagedResponse;
import com.azure.core.util.BinaryData;
import com.azure.core.util.Context;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.models.BlobErrorCode;
import com.azure.storage.blob.models.BlobItem;
import com.azure.storage.blob.models.BlobItemProperties;
import com.azure.storage.blob.models.BlobListDetails;
import com.azure.storage.blob.models.BlobRange;
import com.azure.storage.blob.models.BlobRequestConditions;
import com.azure.storage.blob.models.BlobStorageException;
import com.azure.storage.blob.models.DeleteSnapshotsOptionType;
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
 * One container, through the account's Blob endpoint. A file's version is its entity tag.
 *
 * @param mask takes the secrets out of a text
 */
record AzureBucket(
    BlobContainerClient container,
    int pageSize,
    UnaryOperator<String> mask,
    Map<String, String> ioProperties)
    implements Bucket {
  /** The transport holds each request and answer whole, and eight go at a time. */
  private static final int BLOCK_BYTES = 4 << 20;

  private static final int CONFLICT = 409;

  @Override
  public Page list(String prefix, Depth depth, @Nullable String token) {
    ListBlobsOptions options =
        new ListBlobsOptions()
            .setPrefix(prefix.isEmpty() ? null : prefix)
            .setMaxResultsPerPage(pageSize)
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
    if (Boolean.TRUE.equals(item.isPrefix())) {
      return Entry.of(item.getName(), 0, Instant.EPOCH, "");
    }
    BlobItemProperties blob = item.getProperties();
    return Entry.of(
        item.getName() + (isFolder(item) ? "/" : ""),
        blob.getContentLength(),
        blob.getLastModified().toInstant(),
        blob.getETag());
  }

  /** An account with real folders lists each as an empty blob with this mark. */
  private static boolean isFolder(BlobItem item) {
    Map<String, String> metadata = item.getMetadata();
    return metadata != null
        && metadata.entrySet().stream()
            .anyMatch(
                mark ->
                    mark.getKey().equalsIgnoreCase("hdi_isfolder")
                        && Boolean.parseBoolean(mark.getValue()));
  }

  @Override
  public long size(String key, @Nullable String version) {
    BlobRequestConditions same = new BlobRequestConditions().setIfMatch(version);
    return send(() -> blob(key).getPropertiesWithResponse(same, null, Context.NONE))
        .getValue()
        .getBlobSize();
  }

  /** The SDK's stream asks for each further chunk on the condition that the version is the same. */
  @Override
  public Download download(String key, @Nullable String version, long from) {
    BlobInputStreamOptions options =
        new BlobInputStreamOptions()
            .setRequestConditions(new BlobRequestConditions().setIfMatch(version))
            .setRange(new BlobRange(from))
            .setBlockSize(BLOCK_BYTES);
    BlobInputStream chunks = send(() -> blob(key).openInputStream(options));
    InputStream content =
        new FilterInputStream(chunks) {
          /** The SDK's stream sends further requests, and fails with unchecked exceptions. */
          @Override
          public int read(byte[] bytes, int offset, int length) throws IOException {
            try {
              return chunks.read(bytes, offset, length);
            } catch (IOException | RuntimeException failure) {
              throw new IOException(AzureFaults.of(failure, mask).getMessage());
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
    keys.forEach(key -> send(() -> delete(blob(key))));
  }

  /**
   * A blob that has snapshots goes only together with them. That is asked for only when needed,
   * since an account with real folders need not know snapshots.
   */
  private static boolean delete(BlockBlobClient blob) {
    try {
      return blob.deleteIfExists();
    } catch (BlobStorageException refusal) {
      if (!BlobErrorCode.SNAPSHOTS_PRESENT.equals(refusal.getErrorCode())) {
        throw refusal;
      }
      return blob.deleteIfExistsWithResponse(
              DeleteSnapshotsOptionType.INCLUDE, null, null, Context.NONE)
          .getValue();
    }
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
      throw AzureFaults.of(failure, mask);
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
