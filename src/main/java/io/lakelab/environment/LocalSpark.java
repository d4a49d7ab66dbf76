package io.lakelab.environment;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import io.lakelab.engine.spark.SparkEngine;
import io.lakelab.lab.Lab;
import io.lakelab.process.Workspace;
import io.lakelab.toolchain.Jdk;
import io.lakelab.toolchain.Jvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/** The kit's own Spark: a JVM on this machine, with jars from Maven. */
public final class LocalSpark implements SparkEngine.Launcher {
  public static final String WORKER = "io.lakelab.worker.SparkWorker";
  public static final int JDK = 17;

  /** What spark-submit adds on JDK 17. */
  public static final List<String> OPENS =
      Stream.of(
              "java.lang",
              "java.lang.invoke",
              "java.lang.reflect",
              "java.io",
              "java.net",
              "java.nio",
              "java.util",
              "java.util.concurrent",
              "java.util.concurrent.atomic",
              "jdk.internal.ref",
              "sun.nio.ch",
              "sun.nio.cs",
              "sun.security.action",
              "sun.util.calendar")
          .map("--add-opens=java.base/%s=ALL-UNNAMED"::formatted)
          .toList();

  public static final Map<String, String> SETTINGS =
      ImmutableMap.of(
          "spark.master",
          "local[*]",
          "spark.app.name",
          "lakelab",
          "spark.ui.enabled",
          "false",
          "spark.driver.host",
          "127.0.0.1",
          "spark.driver.bindAddress",
          "127.0.0.1",
          "spark.sql.extensions",
          "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions");

  /** Keeps Spark from looking up this machine's name and addresses. */
  public static final Map<String, String> LOOPBACK =
      ImmutableMap.of("SPARK_LOCAL_IP", "127.0.0.1", "SPARK_LOCAL_HOSTNAME", "localhost");

  private static final String LOGGING =
      """
      rootLogger.level = warn
      rootLogger.appenderRef.console.ref = console
      # Spark never closes a session's catalog, and Iceberg warns of each one that is collected.
      logger.unclosed.name = org.apache.iceberg.aws.s3.S3FileIO
      logger.unclosed.level = error
      appender.console.type = Console
      appender.console.name = console
      appender.console.target = SYSTEM_ERR
      appender.console.layout.type = PatternLayout
      appender.console.layout.pattern = %d{HH:mm:ss.SSS} %p %c{1}: %m%n%ex
      """;

  private final Supplier<Jvm> jvm;
  private final Workspace workspace;
  private final boolean small;

  public LocalSpark(Lab lab, Workspace workspace) {
    this.workspace = workspace;
    this.small = !lab.fixtures().areLarge();
    this.jvm = Suppliers.memoize(() -> jvm(lab, workspace));
  }

  /** The JVM of a lab's Spark. Large data is left to the JVM's optimising compiler. */
  public static Jvm jvm(Lab lab, Workspace workspace) {
    return jvm(
        lab,
        workspace,
        Jdk.find(JDK, "Spark", workspace),
        SparkJars.all(lab.versions(), "sql", workspace));
  }

  public static Jvm jvm(Lab lab, Workspace workspace, Jdk jdk, List<Path> jars) {
    List<String> flags = new ArrayList<>(OPENS);
    flags.addAll(
        lab.fixtures().areLarge() ? List.of("-XX:+UseParallelGC", "-Xmx2g") : Jvm.QUICK_START);
    return new Jvm(workspace, jdk, flags, jars);
  }

  /**
   * The flags of every Spark JVM, with a Log4j configuration, put in a folder, that keeps to
   * warnings.
   */
  public static List<String> flags(Path folder) {
    Path logging =
        Uncheck.get(() -> Files.writeString(folder.resolve("log4j2.properties"), LOGGING));
    return List.of(
        "-Dlog4j2.configurationFile=" + logging.toUri(),
        "-Dlog4j2.disableJmx=true",
        "-Dio.netty.tryReflectionSetAccessible=true");
  }

  @Override
  public ProcessBuilder command() {
    return command(jvm.get(), workspace, List.of());
  }

  /** The worker's command on some Spark's JVM. */
  public static ProcessBuilder command(Jvm jvm, Workspace workspace, List<String> moreFlags) {
    List<String> flags = new ArrayList<>(moreFlags);
    flags.addAll(flags(workspace.newScratch("logging")));
    ProcessBuilder command = jvm.command(WORKER, flags);

    command.environment().putAll(LOOPBACK);
    return command;
  }

  @Override
  public Map<String, String> settings() {
    return SETTINGS;
  }

  @Override
  public Map<String, String> started(Map<String, String> facts) {
    return jvm.get().started(facts);
  }

  @Override
  public boolean isTunable() {
    return small;
  }
}
