package dev.weir.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Steers faults.c, which this process and its children must have preloaded. */
final class FaultyDisk {
  static final String PLAN_VARIABLE = "WEIR_FAULT_PLAN";

  private static final int MISHAP = 0;
  private static final int STEP = 4;
  private static final int STEPS = 8;
  private static final int STRUCK = 12;
  private static final int FOLDER = 16;
  private static final int TEXT_BYTES = 1024;
  private static final int VICTIM = FOLDER + TEXT_BYTES;
  static final int PLAN_BYTES = VICTIM + TEXT_BYTES;

  private final MappedByteBuffer plan;

  FaultyDisk(Path planFile, Path folder) throws IOException {
    try (FileChannel file =
        FileChannel.open(planFile, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      plan = file.map(FileChannel.MapMode.READ_WRITE, 0, PLAN_BYTES);
    }
    plan.order(ByteOrder.nativeOrder()).put(FOLDER, (folder + "/").getBytes(UTF_8));
  }

  /** Begins to count steps, from 1. */
  synchronized void arm(Mishap mishap, int step) {
    plan.putInt(STEP, step).putInt(STEPS, 0).putInt(STRUCK, 0).putInt(MISHAP, mishap.ordinal() + 1);
  }

  synchronized void disarm() {
    plan.putInt(MISHAP, 0);
  }

  synchronized int steps() {
    return plan.getInt(STEPS);
  }

  synchronized boolean hasStruck() {
    return plan.getInt(STRUCK) != 0;
  }

  /** The call and the file that the mishap struck first. */
  synchronized String victim() {
    byte[] bytes = new byte[TEXT_BYTES];
    plan.get(VICTIM, bytes);
    return new String(bytes, UTF_8).split("\0", 2)[0];
  }
}
