package dev.weir.connectors.spark.connect;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import java.util.zip.Deflater;

/** Packs classes for the cluster. */
final class ClassJar {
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

  /** The whole jar that a class comes from, or a jar of its folder of classes. */
  static byte[] around(Class<?> member) {
    try {
      Path origin = Path.of(member.getProtectionDomain().getCodeSource().getLocation().toURI());
      if (!Files.isDirectory(origin)) {
        return Files.readAllBytes(origin);
      }
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (JarOutputStream jar = new JarOutputStream(bytes);
          Stream<Path> files = Files.walk(origin)) {
        jar.setLevel(Deflater.NO_COMPRESSION);
        for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList()) {
          jar.putNextEntry(new JarEntry(origin.relativize(file).toString()));
          Files.copy(file, jar);
        }
      }
      return bytes.toByteArray();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    } catch (URISyntaxException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
