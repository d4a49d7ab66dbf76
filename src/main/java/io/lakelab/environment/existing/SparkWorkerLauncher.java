package io.lakelab.environment.existing;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Joiner;
import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.lakelab.diagnosis.PortProbe;
import io.lakelab.engine.spark.SparkEngine;
import io.lakelab.environment.LocalSpark;
import io.lakelab.environment.SparkJars;
import io.lakelab.input.TextFile;
import io.lakelab.lab.Lab;
import io.lakelab.process.Workspace;
import io.lakelab.protocol.Wire;
import io.lakelab.result.LakelabException;
import io.lakelab.toolchain.Jars;
import io.lakelab.toolchain.Jdk;
import io.lakelab.toolchain.Jvm;
import io.lakelab.toolchain.PinnedVersions;
import io.lakelab.toolchain.WorkerJar;
import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Starts the worker on the Spark that an environment file names. */
final class SparkWorkerLauncher implements SparkEngine.Launcher {
  private static final Duration KNOCK_LIMIT = Duration.ofSeconds(3);

  private final SparkChoice choice;
  private final Lab lab;
  private final boolean hive;
  private final Workspace workspace;
  private final Supplier<Jvm> jvm = Suppliers.memoize(this::jvm);

  SparkWorkerLauncher(EnvironmentConfig lakehouse, Lab lab, Workspace workspace) {
    this.choice = lakehouse.spark();
    this.lab =
        choice.mode() == SparkChoice.Mode.CONNECT
            ? lab
            : lab.on(lab.versions().unless(choice.version(), null));
    this.hive =
        lakehouse.accounts().values().stream().anyMatch(account -> !account.catalog().isRest());
    this.workspace = workspace;
  }

  @Override
  public ProcessBuilder command() {
    if (!choice.url().isEmpty()) {
      // Both clients would retry a closed port for a minute or more.
      PortProbe.require("Spark", firstAddress(), KNOCK_LIMIT);
    }
    ProcessBuilder command =
        choice.home() == null
            ? LocalSpark.command(jvm.get(), workspace, PrivateCaTrust.flags())
            : submit(choice.home());
    if (choice.mode() == SparkChoice.Mode.CONNECT) {
      command.environment().put("SPARK_REMOTE", choice.url());
    } else if (isOnThisMachine()) {
      command.environment().putAll(LocalSpark.LOOPBACK);
    } else {
      command.environment().keySet().removeAll(LocalSpark.LOOPBACK.keySet());
    }
    return command;
  }

  @Override
  public Map<String, String> settings() {
    Map<String, String> settings = new LinkedHashMap<>();
    if (choice.mode() != SparkChoice.Mode.CONNECT) {
      settings.putAll(
          choice.home() == null ? LocalSpark.SETTINGS : Map.of("spark.ui.enabled", "false"));
    }
    if (choice.mode() == SparkChoice.Mode.CLUSTER) {
      settings.put("spark.master", choice.url());
      if (!isOnThisMachine()) {
        settings.keySet().removeAll(Set.of("spark.driver.host", "spark.driver.bindAddress"));
      }
      if (choice.sendJars()) {
        List<Path> spark = SparkJars.spark(lab.versions(), "sql", workspace);
        List<Path> jars = SparkJars.additions(lab.versions(), spark, workspace);
        settings.put("spark.jars", Joiner.on(',').join(Lists.transform(jars, Path::toUri)));
      }
    }
    settings.putAll(choice.settings());
    return settings;
  }

  @Override
  public Map<String, String> started(Map<String, String> facts) {
    return choice.home() == null
        ? jvm.get().started(facts)
        : Maps.filterKeys(facts, key -> !key.equals(Wire.VM_INFO));
  }

  @Override
  public boolean isTunable() {
    return choice.mode() == SparkChoice.Mode.LOCAL
        && choice.settings().isEmpty()
        && !lab.fixtures().areLarge();
  }

  private Jvm jvm() {
    Path home = choice.javaHome();
    Jdk jdk =
        home == null ? Jdk.find(LocalSpark.JDK, "Spark", workspace) : Jdk.at(home).orElse(null);
    if (jdk == null) {
      throw LakelabException.badInput("spark.java-home is no JDK of release 9 or later: " + home);
    }
    return LocalSpark.jvm(lab, workspace, jdk, jars());
  }

  private List<Path> jars() {
    if (choice.mode() != SparkChoice.Mode.CONNECT) {
      return SparkJars.all(lab.versions(), hive ? "hive" : "sql", workspace);
    }
    String version =
        requireNonNullElse(choice.version(), PinnedVersions.version("spark-connect-client"));
    String client = "org.apache.spark:spark-connect-client-jvm_2.13:" + version;
    return Jars.of("the Spark Connect client " + version, client).resolve(workspace);
  }

  /** Through their own spark-submit, so that their jars, defaults and spark-env.sh all apply. */
  private ProcessBuilder submit(Path home) {
    Path script =
        home.resolve(File.separatorChar == '\\' ? "bin/spark-submit.cmd" : "bin/spark-submit");
    ProcessBuilder command =
        new ProcessBuilder(
                script.toString(),
                "--deploy-mode",
                "client",
                "--name",
                "lakelab",
                "--class",
                LocalSpark.WORKER,
                WorkerJar.in(workspace).toString())
            .directory(workspace.newScratch("spark").toFile());
    Map<String, String> variables = command.environment();
    variables.remove("SPARK_REMOTE");
    variables.put("SPARK_HOME", home.toString());
    variables.put("AWS_EC2_METADATA_DISABLED", "true");
    if (choice.javaHome() != null) {
      variables.put("JAVA_HOME", choice.javaHome().toString());
    }
    if (!choice.ownSettings()) {
      for (String flag : PrivateCaTrust.flags()) {
        variables.merge("SPARK_SUBMIT_OPTS", '"' + flag + '"', "%s %s"::formatted);
      }
    }
    return command;
  }

  /**
   * A cluster elsewhere must be able to call the driver back, so only then does it leave loopback.
   */
  private boolean isOnThisMachine() {
    return choice.url().isEmpty()
        ? choice.home() == null || hasNoMaster(choice.home())
        : firstAddress().getHost().matches("localhost|127\\..*");
  }

  private static boolean hasNoMaster(Path home) {
    Path defaults = home.resolve("conf/spark-defaults.conf");
    return !Files.exists(defaults)
        || !Pattern.compile("(?m)^\\s*spark\\.master[\\s=]+(?!local|[\\s=])")
            .matcher(TextFile.read(defaults))
            .find();
  }

  private URI firstAddress() {
    return URI.create(choice.url().replaceFirst(",.*", ""));
  }
}
