package dev.weir.connectors.arrow;

import dev.weir.engine.ArrowEncoder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.ipc.message.MessageSerializer;

/** Frames the engine's buffers as IPC messages. No value passes through a Java object. */
public final class StreamEncoder implements ArrowEncoder {
  private boolean hasSchema;

  @Override
  public void append(long address, OutputStream output) throws IOException {
    WriteChannel channel = channel(output);
    try (BufferAllocator allocator = new RootAllocator();
        ArrowReader reader = Data.importArrayStream(allocator, ArrowArrayStream.wrap(address))) {
      VectorSchemaRoot batch = reader.getVectorSchemaRoot();
      if (!hasSchema) {
        MessageSerializer.serialize(channel, batch.getSchema());
        hasSchema = true;
      }
      while (reader.loadNextBatch()) {
        try (ArrowRecordBatch buffers = new VectorUnloader(batch).getRecordBatch()) {
          MessageSerializer.serialize(channel, buffers);
        }
      }
    }
  }

  @Override
  public void finish(OutputStream output) throws IOException {
    ArrowStreamWriter.writeEndOfStream(channel(output), IpcOption.DEFAULT);
  }

  /** Closing it would close the caller's stream. */
  private static WriteChannel channel(OutputStream output) {
    return new WriteChannel(Channels.newChannel(output));
  }
}
