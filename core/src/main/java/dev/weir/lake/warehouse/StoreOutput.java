package dev.weir.lake.warehouse;

import java.io.ByteArrayOutputStream;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;

/** A metadata file, which is gathered in memory and uploaded once it is closed. */
record StoreOutput(StoreVolume volume, String location) implements OutputFile {
  /** The name is new and random, so no request is spent on seeing that it is free. */
  @Override
  public PositionOutputStream create() {
    return createOrOverwrite();
  }

  @Override
  public PositionOutputStream createOrOverwrite() {
    return new PositionOutputStream() {
      private final ByteArrayOutputStream content = new ByteArrayOutputStream();
      private boolean closed;

      @Override
      public long getPos() {
        return content.size();
      }

      @Override
      public void write(int value) {
        content.write(value);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) {
        content.write(bytes, offset, length);
      }

      @Override
      public void close() {
        if (!closed) {
          closed = true;
          volume.store().write(Locations.key(location), content.toByteArray());
        }
      }
    };
  }

  @Override
  public InputFile toInputFile() {
    return volume.input(location);
  }
}
