package dev.weir.connectors.azure;

import com.azure.core.exception.ClientAuthenticationException;
import com.azure.core.exception.HttpResponseException;
import com.azure.core.http.rest.PagedResponse;
import com.azure.core.util.Context;
import com.azure.storage.blob.BlobClient;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.models.BlobItem;
import com.azure.storage.blob.models.BlobItemProperties;
import com.azure.storage.blob.models.BlobListDetails;
import com.azure.storage.blob.models.BlobRequestConditions;
import com.azure.storage.blob.models.BlobStorageException;
import com.azure.storage.blob.models.ListBlobsOptions;
import com.azure.storage.blob.options.BlobInputStreamOptions;
import dev.weir.base.WeirException;
import dev.weir.load.files.ObjectStore;
import dev.weir.project.loads.Remote;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One container. A file's version is its entity tag. */
record AzureStore(BlobContainerClient container, Remote remote, int pageSize)
    implements ObjectStore {
  /** Each download holds a few copies of its chunk, and several run at once. */
  private static final int CHUNK_BYTES = 2 << 20;

  @Override
  public Page list(String prefix, @Nullable String token) {
    ListBlobsOptions options =
        new ListBlobsOptions()
            .setPrefix(prefix.isEmpty() ? null : prefix)
            .setMaxResultsPerPage(pageSize)
            .setDetails(new BlobListDetails().setRetrieveMetadata(true));
    try {
      PagedResponse<BlobItem> page =
          container.listBlobs(options, token, null).iterableByPage().iterator().next();
      String next = page.getContinuationToken();
      return new Page(
          page.getValue().stream().filter(item -> !isFolder(item)).map(AzureStore::entry).toList(),
          next == null || next.isEmpty() ? null : next);
    } catch (RuntimeException failure) {
      throw failure(failure);
    }
  }

  /** An account with real folders lists each as an empty blob with this mark. */
  static boolean isFolder(BlobItem item) {
    Map<String, String> metadata = item.getMetadata();
    return metadata != null
        && metadata.entrySet().stream()
            .anyMatch(
                mark ->
                    mark.getKey().equalsIgnoreCase("hdi_isfolder")
                        && Boolean.parseBoolean(mark.getValue()));
  }

  private static Entry entry(BlobItem item) {
    BlobItemProperties blob = item.getProperties();
    return new Entry(
        item.getName(),
        blob.getContentLength(),
        blob.getLastModified().toInstant(),
        blob.getETag());
  }

  @Override
  public boolean has(Entry entry) {
    return ifUnchanged(() -> blob(entry).getPropertiesWithResponse(same(entry), null, Context.NONE))
        .isPresent();
  }

  /** The stream asks for each chunk on the condition that the version is the same. */
  @Override
  public Optional<InputStream> open(Entry entry) {
    BlobInputStreamOptions options =
        new BlobInputStreamOptions().setRequestConditions(same(entry)).setBlockSize(CHUNK_BYTES);
    return entry.size() == 0
        ? Optional.of(InputStream.nullInputStream())
        : ifUnchanged(() -> blob(entry).openInputStream(options));
  }

  private BlobClient blob(Entry entry) {
    return container.getBlobClient(entry.key());
  }

  private static BlobRequestConditions same(Entry entry) {
    return new BlobRequestConditions().setIfMatch(entry.version());
  }

  private <T> Optional<T> ifUnchanged(Supplier<T> request) {
    try {
      return Optional.of(request.get());
    } catch (RuntimeException failure) {
      if (ObjectStore.meansChanged(status(failure))) {
        return Optional.empty();
      }
      throw failure(failure);
    }
  }

  private WeirException failure(RuntimeException failure) {
    return ObjectStore.failure(remote, status(failure), cause(failure), failure);
  }

  /** The SDK's own text goes on to quote the request's signature and the whole answer. */
  static String cause(RuntimeException failure) {
    return failure instanceof BlobStorageException answer
        ? answer.getErrorCode() + " (status " + answer.getStatusCode() + ")"
        : failure.toString();
  }

  /** The SDK wraps faults in several ways, so each cause is looked at. */
  static int status(RuntimeException failure) {
    int status = 400;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof ClientAuthenticationException) {
        status = 401;
      } else if (cause instanceof HttpResponseException answer && answer.getResponse() != null) {
        return answer.getResponse().getStatusCode();
      } else if (cause instanceof IOException || cause instanceof TimeoutException) {
        status = 0;
      }
    }
    return status;
  }

  /** The JDK's HTTP client ends when nothing refers to it. */
  @Override
  public void close() {}
}
