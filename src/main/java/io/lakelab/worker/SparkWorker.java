package io.lakelab.worker;

import static java.util.Objects.requireNonNull;

import io.lakelab.protocol.Reply;
import io.lakelab.protocol.Request;
import io.lakelab.protocol.SyntaxTree;
import io.lakelab.protocol.Wire;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.DataFrameWriterV2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Holds Spark sessions. It calls only what Spark 3.5, Spark 4 and the Spark Connect client have in
 * common, so one class serves them all.
 */
public final class SparkWorker extends Worker {
  private static final long FEW_ROWS = 10_000;

  private final Map<Integer, SparkSession> sessions = new ConcurrentHashMap<>();
  private final Map<Integer, Dataset<Row>> frames = new ConcurrentHashMap<>();
  private final boolean remote = System.getenv("SPARK_REMOTE") != null;
  private volatile @Nullable SparkSession root;

  private SparkWorker() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    new SparkWorker().serve();
  }

  @Override
  Map<String, String> handle(Request request, Wire wire) throws Exception {
    if (request instanceof Request.Start start) {
      return start(start.settings());
    } else if (request instanceof Request.OpenSession open) {
      open(open);
    } else if (request instanceof Request.CloseSession close) {
      SparkSession session = sessions.remove(close.session());
      frames.remove(close.session());
      // Closing a local session would stop the context that all sessions share.
      if (session != null && remote) {
        session.close();
      } else if (session != null) {
        CatalogHooks.remove();
      }
    } else if (request instanceof Request.Sql sql) {
      send(enter(sql.session()).sql(sql.text()), wire);
    } else if (request instanceof Request.Parse parse) {
      parse(parse, wire);
    } else if (request instanceof Request.Read read) {
      SparkRows.sendHeader(read(read), wire);
    } else if (request instanceof Request.Collect collect) {
      send(frame(collect.session()), wire);
    } else if (request instanceof Request.Write write) {
      DataFrameWriterV2<Row> writer = frame(write.session()).writeTo(write.table());
      write.properties().forEach(writer::tableProperty);
      writer.createOrReplace();
    } else if (request instanceof Request.CreateView view) {
      frame(view.session()).createOrReplaceTempView(view.name());
    } else if (request instanceof Request.Hold hold) {
      SparkSession spark = enter(hold.session());
      Dataset<Row> frame = spark.sql(hold.query());
      spark
          .createDataFrame(frame.collectAsList(), frame.schema())
          .createOrReplaceTempView(hold.view());
    } else {
      throw new IllegalArgumentException(
          "Spark cannot answer " + request.getClass().getSimpleName());
    }
    return Map.of();
  }

  @Override
  boolean hasStopped() {
    SparkSession spark = root;
    return !remote && spark != null && spark.sparkContext().isStopped();
  }

  private void parse(Request.Parse request, Wire wire) throws Exception {
    Optional<SyntaxTree> statement = SparkGrammar.parse(request.text());
    if (statement.isPresent()) {
      wire.send(new Reply.Parsed(statement.get()));
    } else if (remote) {
      enter(request.session()).sql("EXPLAIN " + request.text());
    } else {
      enter(request.session()).sessionState().sqlParser().parsePlan(request.text());
    }
  }

  /** Few rows come in one job, or in none if they are held. Others come a partition at a time. */
  private void send(Dataset<Row> frame, Wire wire) throws IOException {
    SparkRows.sendHeader(frame, wire);
    if (frame.schema().fields().length > 0) {
      SparkRows.send(
          !remote && isSurelyShort(frame)
              ? frame.collectAsList().iterator()
              : frame.toLocalIterator(),
          wire);
    }
  }

  private static boolean isSurelyShort(Dataset<Row> frame) {
    Option<Object> most = frame.queryExecution().optimizedPlan().maxRows();
    return most.isDefined() && (Long) most.get() <= FEW_ROWS;
  }

  private Map<String, String> start(Map<String, String> settings) {
    SparkSession.Builder builder = SparkSession.builder();
    settings.forEach(builder::config);
    root = builder.getOrCreate();
    Map<String, String> versions = new LinkedHashMap<>();
    versions.put("Spark", root.version());
    if (!remote) {
      icebergVersion().ifPresent(version -> versions.put("Iceberg", version));
      versions.put("Java (Spark)", System.getProperty("java.version"));
    }
    return versions;
  }

  private static Optional<String> icebergVersion() {
    try {
      ClassLoader loader = Thread.currentThread().getContextClassLoader();
      return Optional.of(
          (String)
              Class.forName("org.apache.iceberg.IcebergBuild", true, loader)
                  .getMethod("version")
                  .invoke(null));
    } catch (ReflectiveOperationException | LinkageError e) {
      // The first statement that needs Iceberg fails, and is diagnosed there.
      return Optional.empty();
    }
  }

  private void open(Request.OpenSession open) {
    SparkSession spark = requireNonNull(root).newSession();
    Map<String, String> settings = open.settings();
    settings.forEach(spark.conf()::set);
    if (settings.containsKey("fs.s3a.access.key")
        && !settings.containsKey("fs.s3a.impl.disable.cache")) {
      PerKeyFileSystem.install(spark.conf()::set);
    }
    sessions.put(open.session(), spark);
  }

  private Dataset<Row> read(Request.Read read) {
    DataFrameReader reader =
        enter(read.session()).read().format(read.format()).options(read.options());
    frames.put(
        read.session(),
        (read.schema() == null ? reader : reader.schema(read.schema())).load(read.path()));
    return frame(read.session());
  }

  private Dataset<Row> frame(int session) {
    SparkSession.setActiveSession(sessions.get(session));
    return requireNonNull(frames.get(session), "no file has been read in this session");
  }

  private SparkSession enter(int id) {
    SparkSession spark = requireNonNull(sessions.get(id), "the session is closed");
    SparkSession.setActiveSession(spark);
    return spark;
  }
}
