package io.lakelab.engine.spark;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Stopwatch;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Streams;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.diagnosis.EngineError;
import io.lakelab.engine.Answer;
import io.lakelab.engine.Connector;
import io.lakelab.engine.Engine;
import io.lakelab.engine.Journal;
import io.lakelab.engine.LakeNames;
import io.lakelab.engine.Need;
import io.lakelab.engine.SqlSession;
import io.lakelab.process.Cache;
import io.lakelab.process.WorkerProcess;
import io.lakelab.protocol.Reply;
import io.lakelab.protocol.Request;
import io.lakelab.protocol.SyntaxTree;
import io.lakelab.protocol.ValueCodec;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Statement;
import io.lakelab.table.Column;
import io.lakelab.table.Rows;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A session in the Spark worker, with at most one current DataFrame. */
public final class SparkClient implements SqlSession {
  /** Faster on small tables, slower on large ones. None of them changes a result. */
  public static final Map<String, String> SMALL_DATA =
      ImmutableMap.of(
          "spark.sql.shuffle.partitions",
          "1",
          "spark.sql.adaptive.enabled",
          "false",
          "spark.sql.codegen.wholeStage",
          "false",
          "spark.sql.codegen.factoryMode",
          "NO_CODEGEN",
          "spark.sql.ui.explainMode",
          "simple");

  private static final Logger LOG = LoggerFactory.getLogger(SparkClient.class);

  private final WorkerProcess process;

  private final int id;
  private final Duration limit;
  private final Journal journal;
  private final Set<String> held = new HashSet<>();

  private final SparkGuard guard;
  private String framePath = "";

  SparkClient(SparkEngine engine, Map<String, String> account, Connector.Terms terms) {
    Map<String, String> settings =
        new LinkedHashMap<>(
            engine.isTunable() && !terms.needs().contains(Need.STOCK_SETTINGS)
                ? SMALL_DATA
                : Map.of());
    settings.putAll(account);
    this.process = engine.process();
    this.id = engine.newSessionId();
    this.limit = terms.limit();
    this.journal = terms.journal();
    this.guard =
        new SparkGuard(
            terms.writes(),
            settings.keySet(),
            this::parse,
            sql -> call(new Request.Sql(id, sql)).rows());
    call(new Request.OpenSession(id, settings));
  }

  @Override
  public Answer run(String sql) {
    return journal.answer(
        Engine.SPARK, sql, () -> guard.run(sql, () -> call(new Request.Sql(id, sql))));
  }

  /** Makes a file the current DataFrame. Of the options, {@code schema} declares the columns. */
  public List<Column> read(String format, String path, Map<String, String> options) {
    Map<String, String> others = new LinkedHashMap<>(options);
    String schema = others.remove("schema");
    String declared =
        calls("option", others) + (schema == null ? "" : ".schema(\"%s\")".formatted(schema));
    String text = "df = spark.read.format(\"%s\")%s.load(\"%s\")".formatted(format, declared, path);

    Stopwatch watch = Stopwatch.createStarted();
    try {
      List<Column> columns =
          call(new Request.Read(id, format, path, others, schema)).rows().columns();
      framePath = path;
      return columns;
    } finally {
      journal.add(Statement.of(Engine.SPARK.label(), text, watch));
    }
  }

  /** Columns as the option {@code schema} declares them. */
  public static String schemaOf(List<Column> columns) {
    return columns.stream()
        .map(column -> Engine.SPARK.quoted(column.name()) + " " + column.type())
        .collect(joining(", "));
  }

  public Answer collect() {
    return noted("df.collect()", new Request.Collect(id));
  }

  public void createOrReplace(String table, Map<String, String> properties) {
    guard.checkWrite(table, properties);
    noted(
        "df.writeTo(\"%s\")%s.createOrReplace()"
            .formatted(table, calls("tableProperty", properties)),
        new Request.Write(id, table, new LinkedHashMap<>(properties)));
  }

  public void createTempView(String name) {
    noted("df.createOrReplaceTempView(\"%s\")".formatted(name), new Request.CreateView(id, name));
    guard.sawTempView(name, framePath);
  }

  /** The name of a view that has the rows of a small, unchanging relation in memory. */
  public String hold(String relation) {
    String view = LakeNames.MARK + Cache.key(relation);
    if (!held.contains(view)) {
      call(new Request.Hold(id, "SELECT * FROM " + relation, view));
      held.add(view);
    }
    return view;
  }

  @Override
  public boolean isAlive() {
    return process.isAlive();
  }

  @Override
  public void close() {
    try {
      if (isAlive()) {
        call(new Request.CloseSession(id));
      }
    } catch (LakelabException e) {
      LOG.warn("Could not close a Spark session", e);
    }
  }

  @CanIgnoreReturnValue
  private Answer noted(String text, Request request) {
    return journal.answer(Engine.SPARK, text, () -> call(request));
  }

  private Optional<SyntaxTree> parse(String sql) {
    List<SyntaxTree> parsed = new ArrayList<>();
    exchange(new Request.Parse(id, sql), reply -> parsed.add(((Reply.Parsed) reply).statement()));
    return parsed.stream().findFirst();
  }

  @CanIgnoreReturnValue
  private Answer call(Request request) {
    AtomicReference<Rows> result = new AtomicReference<>(new Rows(List.of()));
    exchange(
        request,
        reply -> {
          if (reply instanceof Reply.Header header) {
            result.set(
                new Rows(
                    Streams.zip(header.names().stream(), header.types().stream(), Column::new)
                        .toList()));
          } else if (reply instanceof Reply.Batch batch) {
            for (ByteBuffer rows = ByteBuffer.wrap(batch.rows()); rows.hasRemaining(); ) {
              requireNonNull(result.get()).add(ValueCodec.readRow(rows));
            }
          }
        });
    return new Answer(Engine.SPARK, requireNonNull(result.get()), OptionalLong.empty());
  }

  private void exchange(Request request, Consumer<Reply> replies) {
    try {
      process.call(request, limit, replies);
    } catch (WorkerProcess.Trouble e) {
      throw EngineError.of(Engine.SPARK.label(), e.causes());
    }
  }

  private static String calls(String method, Map<String, String> arguments) {
    return arguments.entrySet().stream()
        .map(entry -> ".%s(\"%s\", \"%s\")".formatted(method, entry.getKey(), entry.getValue()))
        .collect(joining());
  }
}
