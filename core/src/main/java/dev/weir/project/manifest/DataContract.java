package dev.weir.project.manifest;

import dev.weir.base.Location;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a file under {@code contracts/} promises of one model, whichever form it is written in. It
 * is published with the model's relation as JSON, so the names of its parts are a stored format.
 *
 * @param retired whether it ends the promises of its earlier versions; it then has none itself
 * @param unchecked the names of what it states and Weir cannot check
 */
public record DataContract(
    String name,
    String version,
    BigInteger major,
    boolean retired,
    List<Field> fields,
    List<Term> terms,
    List<String> unchecked,
    Location location) {
  /** The type of a field that may be either. */
  public static final String DATE_OR_TIMESTAMP = "date or timestamp";

  /**
   * A promised column.
   *
   * @param type a word for a family of types, or a type of the engine
   * @param physicalType goes before {@code type}, if the engine knows it
   * @param endDate the last day of a deprecated column
   */
  public record Field(
      String name,
      @Nullable String type,
      @Nullable String physicalType,
      @Nullable LocalDate endDate,
      Location location) {
    public boolean hasEnded(LocalDate today) {
      return endDate != null && today.isAfter(endDate);
    }
  }

  public Optional<Field> field(String column) {
    return fields.stream().filter(field -> field.name().equalsIgnoreCase(column)).findFirst();
  }

  /** Whether it has a higher major version than another, which allows any change. */
  public boolean supersedes(DataContract other) {
    return major.compareTo(other.major) > 0;
  }

  public String nextMajor() {
    return major.add(BigInteger.ONE) + ".0";
  }

  public String title() {
    return name + " " + version;
  }
}
