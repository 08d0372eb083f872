package io.outboxee.sse.internal.web;

import io.outboxee.sse.internal.hub.Outlet;
import io.outboxee.sse.internal.hub.Subscriber;
import io.outboxee.sse.internal.hub.Unsent;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import java.io.Flushable;
import java.io.IOException;
import java.lang.System.Logger.Level;

/** Writes shared frames to a servlet response, many at a time. */
final class ServletOutlet implements Outlet {

  private static final System.Logger LOG = System.getLogger(ServletOutlet.class.getName());
  private static final int MAX_WRITE = 32 << 10;

  private final AsyncContext async;
  private final RequestSession session;
  private final Flushable headers;
  private final ServletOutputStream out;

  private volatile boolean writable;
  private volatile boolean completed;
  private boolean unflushed;

  /** Takes the response over. A flush sends its headers. */
  ServletOutlet(AsyncContext async, RequestSession session, Flushable headers) throws IOException {
    this.async = async;
    this.session = session;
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
  public boolean flush(Unsent unsent) throws IOException {
    try {
      while (writable && !completed && out.isReady()) {
        byte[] bytes = unsent.takeBytes(MAX_WRITE);
        if (bytes.length > 0) {
          out.write(bytes);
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
        session.detachIfEnded();
        async.complete();
      }
    } catch (IllegalStateException e) {
      LOG.log(Level.DEBUG, "The server has ended the response", e);
    }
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
