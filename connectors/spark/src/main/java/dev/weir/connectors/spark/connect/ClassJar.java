package dev.weir.connectors.spark.connect;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.Deflater;

/** Packs classes for the cluster. */
final class ClassJar {
  /** The readers and functions, and the rooms whose types they name. */
  private static final Pattern ON_CLUSTER =
      Pattern.compile("dev/weir/(base|engine|load|project|connectors)/.*\\.class$");

  private ClassJar() {}

  static byte[] of(List<Class<?>> classes) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JarOutputStream jar = new JarOutputStream(bytes)) {
      for (Class<?> type : classes) {
        String path = type.getName().replace('.', '/') + ".class";
        jar.putNextEntry(new JarEntry(path));
        try (InputStream code = Objects.requireNonNull(type.getResourceAsStream("/" + path))) {
          code.transferTo(jar);
        }
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return bytes.toByteArray();
  }

  /** Weir's own classes from the jar or folder that a class comes from, without the libraries. */
  static byte[] around(Class<?> member) {
    try {
      Path origin = Path.of(member.getProtectionDomain().getCodeSource().getLocation().toURI());
      if (Files.isDirectory(origin)) {
        return below(origin);
      }
      try (FileSystem jar = FileSystems.newFileSystem(origin)) {
        return below(jar.getPath("/"));
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    } catch (URISyntaxException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  private static byte[] below(Path root) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JarOutputStream jar = new JarOutputStream(bytes);
        Stream<Path> files = Files.walk(root.resolve("dev/weir"))) {
      jar.setLevel(Deflater.NO_COMPRESSION);
      for (Path file : files.filter(ClassJar::mayRunOnCluster).toList()) {
        jar.putNextEntry(new JarEntry(root.relativize(file).toString()));
        Files.copy(file, jar);
      }
    }
    return bytes.toByteArray();
  }

  private static boolean mayRunOnCluster(Path file) {
    return ON_CLUSTER.matcher(file.toString()).find();
  }
}
