package dev.weir.load.read;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/**
 * What becomes of a column's values, in the plain encoding, in a {@link ParquetCopy}. Each holds
 * more than the one before.
 */
enum ParquetValues {
  UNCHANGED,
  TIMES_AS_MICROSECONDS,
  TIMES_AS_TEXT;

  /** An INT96 is the nanoseconds of a day, and then that day's Julian number. */
  private static final int INT96_BYTES = Long.BYTES + Integer.BYTES;

  private static final long JULIAN_DAY_OF_1970 = 2_440_588;
  private static final long MICROSECONDS_A_DAY = 86_400_000_000L;

  /**
   * What some INT96 values need, if anything. The engine cuts them to microseconds, and takes their
   * day as unsigned.
   */
  static Optional<ParquetValues> forTimes(byte[] plain) {
    ByteBuffer values = ByteBuffer.wrap(plain).order(LITTLE_ENDIAN);
    boolean hasNegativeDay = false;
    while (values.remaining() >= INT96_BYTES) {
      if (values.getLong() % 1000 != 0) {
        return Optional.of(TIMES_AS_TEXT);
      }
      hasNegativeDay |= values.getInt() < 0;
    }
    return hasNegativeDay ? Optional.of(TIMES_AS_MICROSECONDS) : Optional.empty();
  }

  byte[] convert(byte[] plain) {
    if (this == UNCHANGED) {
      return plain;
    }
    ByteBuffer values = ByteBuffer.wrap(plain).order(LITTLE_ENDIAN);
    ByteBuffer number = ByteBuffer.allocate(Long.BYTES).order(LITTLE_ENDIAN);
    ByteArrayOutputStream converted = new ByteArrayOutputStream();
    while (values.remaining() >= INT96_BYTES) {
      long nanoseconds = values.getLong();
      // Spark lets this sum overflow as it writes its last five thousand years, and as it reads.
      long microseconds =
          (values.getInt() - JULIAN_DAY_OF_1970) * MICROSECONDS_A_DAY + nanoseconds / 1000;
      if (this == TIMES_AS_MICROSECONDS) {
        converted.writeBytes(number.putLong(0, microseconds).array());
      } else {
        Instant time =
            Instant.EPOCH
                .plus(microseconds / 1000, ChronoUnit.MILLIS)
                .plusNanos(microseconds % 1000 * 1000 + nanoseconds % 1000);
        byte[] text =
            DateTimeFormatter.ISO_LOCAL_DATE_TIME
                .format(LocalDateTime.ofInstant(time, ZoneOffset.UTC))
                .replace('T', ' ')
                .getBytes(US_ASCII);
        converted.write(number.putInt(0, text.length).array(), 0, Integer.BYTES);
        converted.writeBytes(text);
      }
    }
    return converted.toByteArray();
  }

  /** Gives a column the type of the converted values. */
  void describe(SchemaElement column) {
    if (this == TIMES_AS_MICROSECONDS) {
      column
          .setType(Type.INT64)
          .setLogicalType(
              LogicalType.TIMESTAMP(new TimestampType(false, TimeUnit.MICROS(new MicroSeconds()))));
    } else if (this == TIMES_AS_TEXT) {
      column.setType(Type.BYTE_ARRAY).setConverted_type(ConvertedType.UTF8);
    }
  }
}
