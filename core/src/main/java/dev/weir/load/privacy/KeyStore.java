package dev.weir.load.privacy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.base.Cancellation;
import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.PiiKey;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.lake.PiiTags;
import dev.weir.lake.Relations;
import dev.weir.lake.disk.DiskSync;
import dev.weir.load.source.Access;
import dev.weir.project.loads.Secret;
import dev.weir.project.settings.ProjectSettings;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds a project's pii key, which never lies in the lake. Thread-safe. */
public final class KeyStore {
  private static final String VARIABLE = "WEIR_PII_KEY";
  private static final String FOLDER = ".weir";
  private static final String FILE = FOLDER + "/pii.key";
  private static final int SHORTEST_SECRET = 32;
  private static final String WHERE =
      "Weir looks at 'pii.key' in weir.yml, then at "
          + VARIABLE
          + ", then, for a local lake, in "
          + FILE
          + ".";

  private final ProjectSettings settings;
  private final Cancellation cancellation;
  private volatile @Nullable PiiKey found;
  private boolean agreed;

  public KeyStore(ProjectSettings settings, Cancellation cancellation) {
    this.settings = settings;
    this.cancellation = cancellation;
  }

  /** The key, if the project has one. It makes none. */
  public synchronized Optional<PiiKey> find() {
    if (found == null) {
      found = source().map(this::read).orElse(null);
    }
    return Optional.ofNullable(found);
  }

  /** Quick enough to be asked for each value. */
  public PiiKey require() {
    PiiKey known = found;
    return known != null
        ? known
        : find()
            .orElseThrow(
                () ->
                    Problem.of(ErrorCode.INVALID_CONFIG, "This project has no pii key. %s", WHERE)
                        .toException());
  }

  /** The key, which is made if there is none, whatever key the lake's tables were written with. */
  public synchronized PiiKey findOrMake() {
    if (find().isEmpty()) {
      generate();
    }
    return require();
  }

  /**
   * The key for writing to a lake. It is refused if a table has been written with another, since
   * the tokens of the two would not join.
   */
  public synchronized PiiKey agreeingWith(Relations lake) {
    if (!agreed) {
      Optional<String> own = find().map(PiiKey::fingerprint);
      List<RelationName> others =
          lake.names().stream()
              .filter(
                  name -> {
                    Optional<String> stored = lake.find(name).flatMap(PiiTags::keyFingerprint);
                    return stored.isPresent() && !stored.equals(own);
                  })
              .toList();
      if (!others.isEmpty()) {
        throw Problem.of(
                ErrorCode.INVALID_CONFIG,
                "%s: %s.",
                own.isEmpty()
                    ? "The pii key is missing, and these tables were masked with one"
                    : "These tables were masked with another pii key",
                others.stream().map(RelationName::toString).collect(Collectors.joining(", ")))
            .withHint(
                "Put that key back. "
                    + WHERE
                    + " If it is lost, start them over with `weir load --reload` and `weir build"
                    + " --full-refresh`.")
            .toException();
      }
      agreed = true;
    }
    return findOrMake();
  }

  private Optional<Secret> source() {
    if (settings.piiKey().isPresent()) {
      return settings.piiKey();
    }
    if (settings.options().environment().containsKey(VARIABLE)) {
      return Optional.of(new Secret(Secret.Kind.ENV, List.of(VARIABLE), Location.of(VARIABLE)));
    }
    // The file is one machine's, and may be the key of a developer's own lake.
    return !settings.lake().catalog().isShared() && Files.exists(settings.directory().resolve(FILE))
        ? Optional.of(new Secret(Secret.Kind.FILE, List.of(FILE), Location.of(FILE)))
        : Optional.empty();
  }

  private PiiKey read(Secret secret) {
    String text =
        new Access(settings.directory(), settings.options().environment(), cancellation, 0)
            .reveal(secret);
    if (text.length() < SHORTEST_SECRET) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG,
              "The pii key is too short: it needs %d characters.",
              SHORTEST_SECRET)
          .at(secret.location())
          .withHint("Make one with `openssl rand -hex 32`.")
          .toException();
    }
    return new PiiKey(text);
  }

  /** The file appears whole, synced and for its owner alone. Of two runs that race, one wins. */
  private void generate() {
    if (settings.lake().catalog().isShared()) {
      // Each machine would make its own, and the first to be lost would take the tokens with it.
      throw Problem.of(
              ErrorCode.INVALID_CONFIG,
              "A shared lake needs a pii key that every machine is given.")
          .withHint(
              "Make one with `openssl rand -hex 32`, or take the local lake's from %s. Keep it in a secret store, and set %s or 'pii.key' in weir.yml."
                  .formatted(FILE, VARIABLE))
          .toException();
    }
    byte[] random = new byte[SHORTEST_SECRET];
    new SecureRandom().nextBytes(random);
    Path folder = settings.directory().resolve(FOLDER);
    try {
      Files.createDirectories(folder);
      Files.writeString(folder.resolve(".gitignore"), "*\n");
      Path draft = Files.createTempFile(folder, "pii", ".tmp");
      try {
        Files.writeString(
            draft,
            HexFormat.of().formatHex(random) + "\n",
            UTF_8,
            StandardOpenOption.WRITE,
            StandardOpenOption.SYNC);
        Files.createLink(settings.directory().resolve(FILE), draft);
      } catch (FileAlreadyExistsException madeMeanwhile) {
        // The other run's key serves as well.
      } finally {
        Files.delete(draft);
      }
      DiskSync.all(Set.of(folder, settings.directory()));
    } catch (IOException failure) {
      throw Problem.of(ErrorCode.STORAGE_ERROR, "Cannot make the pii key %s: %s", FILE, failure)
          .withHint("Give a key of your own. " + WHERE)
          .toException(failure);
    }
  }
}
