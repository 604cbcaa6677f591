package dev.weir.connectors.spark.function;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.StringJoiner;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.expressions.Aggregator;
import org.jspecify.annotations.Nullable;

/**
 * The few greatest or least of any count of numbers, as one text. Spark's own aggregates would hold
 * them all. The buffer has the doubles so far, each times the sign, descending.
 */
public final class Extremes extends Aggregator<@Nullable Double, byte[], String> {
  private static final long serialVersionUID = 1L;

  private final int most;
  private final int sign;

  /**
   * @param sign 1 for the greatest, and -1 for the least
   */
  public Extremes(int most, int sign) {
    this.most = most;
    this.sign = sign;
  }

  @Override
  public byte[] zero() {
    return new byte[0];
  }

  @Override
  public byte[] reduce(byte[] kept, @Nullable Double number) {
    boolean isFull = kept.length == most * Double.BYTES;
    if (number == null
        || (isFull
            && number * sign <= ByteBuffer.wrap(kept).getDouble(kept.length - Double.BYTES))) {
      return kept;
    }
    return merge(kept, ByteBuffer.allocate(Double.BYTES).putDouble(number * sign).array());
  }

  @Override
  public byte[] merge(byte[] one, byte[] other) {
    DoubleBuffer left = ByteBuffer.wrap(one).asDoubleBuffer();
    DoubleBuffer right = ByteBuffer.wrap(other).asDoubleBuffer();
    ByteBuffer both = ByteBuffer.allocate(Math.min(most * Double.BYTES, one.length + other.length));
    while (both.hasRemaining()) {
      boolean isLeft =
          !right.hasRemaining()
              || (left.hasRemaining() && left.get(left.position()) >= right.get(right.position()));
      both.putDouble((isLeft ? left : right).get());
    }
    return both.array();
  }

  @Override
  public String finish(byte[] kept) {
    StringJoiner text = new StringJoiner(" ");
    for (DoubleBuffer numbers = ByteBuffer.wrap(kept).asDoubleBuffer(); numbers.hasRemaining(); ) {
      text.add(Double.toString(numbers.get() * sign));
    }
    return text.toString();
  }

  @Override
  public Encoder<byte[]> bufferEncoder() {
    return Encoders.BINARY();
  }

  @Override
  public Encoder<String> outputEncoder() {
    return Encoders.STRING();
  }
}
