package io.outboxee.sse.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.sse.internal.hub.Item;
import io.outboxee.sse.internal.hub.Outlet;
import io.outboxee.sse.internal.hub.Subscriber;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import java.io.Flushable;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.Deque;

/** Writes shared frames to a servlet response, many at a time. */
final class ServletOutlet implements Outlet {

  private static final System.Logger LOG = System.getLogger(ServletOutlet.class.getName());
  private static final int MAX_WRITE = 32 << 10;
  private static final byte[] BLANK_LINE = {'\n', '\n'};

  private final AsyncContext async;
  private final Flushable headers;
  private final ServletOutputStream out;
  private final Deque<byte[]> parts = new ArrayDeque<>(0);

  private volatile boolean writable;
  private volatile boolean completed;
  private int offset;
  private long pending;
  private boolean unflushed;
  private String restOfId = "";
  private byte[] ending = BLANK_LINE;

  /** Takes the response over. A flush sends its headers. */
  ServletOutlet(AsyncContext async, Flushable headers) throws IOException {
    this.async = async;
    this.headers = headers;
    async.setTimeout(0);
    // WildFly gives no sign when a flush leaves bytes in its buffer, so they would wait there.
    async.getResponse().setBufferSize(0);
    out = async.getResponse().getOutputStream();
  }

  /** The headers go only now, so that a client that has them misses no later event. */
  @Override
  public void open(Subscriber subscriber) throws IOException {
    headers.flush();
    async.getResponse().flushBuffer();
    var callbacks = new Callbacks(subscriber);
    async.addListener(callbacks);
    out.setWriteListener(callbacks);
  }

  @Override
  public void add(Item item, String restOfId) {
    if (!restOfId.equals(this.restOfId)) {
      this.restOfId = restOfId;
      ending = (restOfId + "\n\n").getBytes(UTF_8);
    }
    byte[] frame = item.frame();
    parts.add(frame);
    parts.add(ending);
    pending += frame.length + ending.length;
  }

  @Override
  public boolean flush() throws IOException {
    try {
      while (writable && !completed && out.isReady()) {
        if (pending > 0) {
          out.write(nextChunk());
          unflushed = true;
        } else if (unflushed) {
          unflushed = false;
          out.flush();
        } else {
          return true;
        }
      }
      return false;
    } catch (IllegalStateException e) {
      throw new IOException("The server has ended the response", e);
    }
  }

  @Override
  public void close() {
    try {
      if (!completed) {
        async.complete();
      }
    } catch (IllegalStateException e) {
      LOG.log(Level.DEBUG, "The server has ended the response", e);
    }
  }

  /** A copy of the next bytes, since a server may keep the array. */
  private byte[] nextChunk() {
    byte[] chunk = new byte[(int) Math.min(pending, MAX_WRITE)];
    for (int filled = 0; filled < chunk.length; ) {
      byte[] part = parts.element();
      int length = Math.min(part.length - offset, chunk.length - filled);
      System.arraycopy(part, offset, chunk, filled, length);
      filled += length;
      offset += length;
      if (offset == part.length) {
        parts.remove();
        offset = 0;
      }
    }
    pending -= chunk.length;
    return chunk;
  }

  /** Called on the server's threads. */
  private final class Callbacks implements WriteListener, AsyncListener {
    private final Subscriber subscriber;

    Callbacks(Subscriber subscriber) {
      this.subscriber = subscriber;
    }

    @Override
    public void onWritePossible() {
      writable = true;
      subscriber.wake();
    }

    @Override
    public void onError(Throwable failure) {
      subscriber.close();
    }

    @Override
    public void onError(AsyncEvent event) {
      subscriber.close();
    }

    @Override
    public void onTimeout(AsyncEvent event) {
      subscriber.close();
    }

    @Override
    public void onComplete(AsyncEvent event) {
      completed = true;
      subscriber.close();
    }

    @Override
    public void onStartAsync(AsyncEvent event) {}
  }
}
