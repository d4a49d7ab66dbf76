package io.lakelab.junit;

import io.lakelab.engine.Engine;
import io.lakelab.engine.Lake;
import io.lakelab.engine.Need;
import io.lakelab.environment.Environment;
import io.lakelab.environment.Environments;
import io.lakelab.lab.Lab;
import io.lakelab.lab.SparkIcebergVersions;
import io.lakelab.process.Cache;
import io.lakelab.process.Terminal;
import io.lakelab.process.Workspace;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.apiguardian.api.API;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Hands a test that has a {@link Lake} parameter a private lake, and takes it back afterwards. All
 * tests of a run share one lakehouse: the embedded one, or what {@code -Dlakelab.env} names.
 */
@API(status = API.Status.STABLE)
public final class LakeExtension implements ParameterResolver {
  private static final ExtensionContext.Namespace STORE =
      ExtensionContext.Namespace.create(LakeExtension.class);
  private static final Set<Need> NEEDS = Set.of(Need.SPARK);

  /** JUnit closes what its stores hold. */
  private record Shared(Workspace workspace, Environment environment, Lab lab)
      implements AutoCloseable {
    static Shared start() {
      Workspace workspace =
          new Workspace(
              Cache.standard(), new Terminal(System.out), Path.of("target", "lakelab-logs"));
      Lab lab =
          Lab.blank()
              .on(
                  SparkIcebergVersions.pinned()
                      .unless(
                          Labs.option("spark").orElse(null), Labs.option("iceberg").orElse(null)));
      Environment environment =
          Environments.open(Labs.option("env").orElse(Environments.EMBEDDED), workspace);
      environment.prepare(Map.of(lab, NEEDS));
      environment.preflight(lab, NEEDS);
      return new Shared(workspace, environment, lab);
    }

    @Override
    public void close() {
      workspace.close();
    }
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType().equals(Lake.class);
  }

  @Override
  public Lake resolveParameter(ParameterContext parameter, ExtensionContext context) {
    Shared shared =
        context
            .getRoot()
            .getStore(STORE)
            .computeIfAbsent(Shared.class, type -> Shared.start(), Shared.class);
    Lake lake = shared.environment().lend(shared.lab(), NEEDS);
    context.getStore(STORE).put(lake.namespace(), lake);
    lake.spark().run("CREATE NAMESPACE " + lake.namespaceIn(Engine.SPARK));
    return lake;
  }
}
