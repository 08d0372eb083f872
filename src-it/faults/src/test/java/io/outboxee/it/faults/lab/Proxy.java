package io.outboxee.it.faults.lab;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.ServerBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;

/** Stands between nodes and the database, to hold up a statement or to silence connections. */
public final class Proxy implements AutoCloseable {
  /** The text of a commit, for {@link #trap}. */
  public static final String COMMIT = Vendor.CHOSEN.commitOnTheWire();

  private static final Pattern SCHEMA = Pattern.compile("[\"`]\\w+[\"`]\\.");
  private static final Logger LOG = System.getLogger(Proxy.class.getName());

  private final Lab lab;
  private final ServerSocket listener;
  private final Set<Link> links = ConcurrentHashMap.newKeySet();
  private final AtomicReference<Trap> armed = new AtomicReference<>();

  /** What a trap holds. */
  public enum Holds {
    /** The database has not seen the statement. */
    REQUEST,
    /** The database has run the statement, and the node does not know. */
    REPLY
  }

  /** Holds up the first connection that sends some texts, one after the other. */
  public static final class Trap {
    private final Holds holds;
    private final List<String> texts;
    private final CompletableFuture<Void> sprung = new CompletableFuture<>();
    private final CompletableFuture<Boolean> goesOn = new CompletableFuture<>();

    private Trap(Holds holds, List<String> texts) {
      this.holds = holds;
      this.texts = texts;
    }

    /** Waits until it holds a connection. */
    public Trap await() {
      Io.await("a statement with " + texts).until(sprung::isDone);
      return this;
    }

    /** Lets the connection go on. */
    public void release() {
      goesOn.complete(true);
    }

    /** Closes the connection, and drops what it held. */
    public void cut() {
      goesOn.complete(false);
    }

    private void hold() throws IOException {
      sprung.complete(null);
      if (!goesOn.join()) {
        throw new IOException("Cut");
      }
    }
  }

  /** Starts one in front of the lab's database, until the row ends. */
  public static Proxy start(Lab lab) {
    return lab.closing(new Proxy(lab));
  }

  private Proxy(Lab lab) {
    this.lab = lab;
    listener = Io.get(() -> new ServerSocket(0, 100, InetAddress.getLoopbackAddress()));
    lab.meanwhile(() -> until(this::accept, listener));
  }

  /** Sends a server's connections through here, with the text of every statement. */
  public ServerBuilder route(ServerBuilder server) {
    return server.database(Database.urlAt(listener.getLocalPort()) + Vendor.CHOSEN.withTexts());
  }

  /** Sets a trap for these texts, in lower case and with no schema before a table's name. */
  public Trap trap(Holds holds, String... texts) {
    var trap = new Trap(holds, List.of(texts));
    armed.set(trap);
    return trap;
  }

  /**
   * Ends every connection at the database without telling its node, as a failover does. Whatever
   * the node sends on it from then on gets no reply. New connections work.
   */
  public void silence() {
    links.forEach(Link::silence);
  }

  /** Closes every connection at both ends. New connections work. */
  public void cut() {
    links.forEach(Link::close);
  }

  @Override
  public void close() throws IOException {
    listener.close();
    cut();
  }

  private void accept() throws IOException {
    var link = new Link(listener.accept());
    links.add(link);
    lab.meanwhile(() -> until(link::passRequest, link));
    lab.meanwhile(() -> until(link::passReply, link::databaseGone));
  }

  private interface Step {
    void run() throws IOException;
  }

  /** Repeats a step until it fails, which is how connections end, and then closes something. */
  private static void until(Step step, Closeable end) {
    try (end) {
      while (true) {
        step.run();
      }
    } catch (IOException e) {
      LOG.log(Level.DEBUG, "Ended", e);
    }
  }

  /** One connection. Each direction has a thread. */
  private final class Link implements Closeable {
    private final Socket node;
    private final Socket database;
    private final byte[] request = new byte[1 << 16];
    private final byte[] reply = new byte[1 << 16];
    private final AtomicReference<Trap> holdsReply = new AtomicReference<>();
    private volatile boolean silent;
    private Trap watched;
    private int matched;

    Link(Socket node) throws IOException {
      this.node = node;
      database = new Socket(InetAddress.getLoopbackAddress(), lab.database().server().port());
      node.setTcpNoDelay(true);
      database.setTcpNoDelay(true);
    }

    void passRequest() throws IOException {
      int length = read(node, request);
      Trap trap = armed.get();
      if (trap != null && completes(trap, length) && armed.compareAndSet(trap, null)) {
        if (trap.holds == Holds.REQUEST) {
          trap.hold();
        } else {
          holdsReply.set(trap);
        }
      }
      synchronized (this) {
        if (!silent) {
          database.getOutputStream().write(request, 0, length);
        }
      }
    }

    void passReply() throws IOException {
      int length = read(database, reply);
      Trap trap = holdsReply.getAndSet(null);
      if (trap != null) {
        trap.hold();
      }
      node.getOutputStream().write(reply, 0, length);
    }

    private boolean completes(Trap trap, int length) {
      matched = trap == watched ? matched : 0;
      watched = trap;
      String text =
          SCHEMA
              .matcher(new String(request, 0, length, ISO_8859_1))
              .replaceAll("")
              .toLowerCase(Locale.ROOT);
      while (matched < trap.texts.size() && text.contains(trap.texts.get(matched))) {
        matched++;
      }
      return matched == trap.texts.size();
    }

    private static int read(Socket from, byte[] buffer) throws IOException {
      int length = from.getInputStream().read(buffer);
      if (length < 0) {
        throw new IOException("Closed");
      }
      return length;
    }

    synchronized void silence() {
      silent = true;
      Io.run(database::close);
    }

    void databaseGone() {
      if (!silent) {
        close();
      }
    }

    @Override
    public void close() {
      links.remove(this);
      Io.run(node::close);
      Io.run(database::close);
    }
  }
}
