package io.lakelab.cli;

import io.lakelab.handout.HandoutJob;
import io.lakelab.lab.Lab;
import io.lakelab.process.Terminal;
import io.lakelab.result.Exit;
import io.lakelab.result.LakelabException;
import io.lakelab.sandbox.Sandbox;
import io.lakelab.toolchain.Conda;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "handout",
    description =
        "Runs a Markdown page or a notebook as a learner would, and compares what it claims.",
    footer = {
      "",
      "Examples:",
      "  lakelab handout tutorial.md",
      "  lakelab handout features/cars-crud/handout.md --lab cars-crud --update"
    })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class HandoutCommand extends JobCommand {
  @Parameters(paramLabel = "FILE", description = "A .md or .ipynb file.")
  private Path file;

  @Option(
      names = "--lab",
      paramLabel = "LAB",
      description =
          "The lab whose catalogs, fixtures and parameters the page uses (default: an empty lake).")
  private @Nullable String lab;

  @Option(
      names = "--package",
      paramLabel = "PACKAGE",
      description = "A Python package from conda-forge that the page needs. Repeat it for more.")
  private List<String> packages = new ArrayList<>();

  @Option(
      names = "--mount",
      paramLabel = "PATH=FOLDER",
      description = "Lets the page read a folder's files at a path of its container.")
  private Map<Path, Path> mounts = new LinkedHashMap<>();

  @Option(names = "--update", description = "Rewrites stale outputs in the file.")
  private boolean update;

  @Option(
      names = "--trusted",
      description = "Runs the code without a sandbox. Only for a page of your own.")
  private boolean trusted;

  @Override
  Exit run(Terminal terminal, Path out) {
    requireEmbedded("A handout's code");
    for (String name : packages) {
      if (!name.matches(Conda.PACKAGE)) {
        throw LakelabException.badInput(
            "\"%s\" is not %s.".formatted(name, Conda.PACKAGE_DESCRIPTION));
      }
    }
    for (Path target : mounts.keySet()) {
      if (!target.isAbsolute() || !target.normalize().equals(target)) {
        throw LakelabException.badInput(
            "--mount takes an absolute path first, as in /home/iceberg/data=./data, and not %s."
                .formatted(target));
      }
    }
    Lab named = lab(lab);
    Lab chosen =
        named.withPackages(Stream.concat(named.packages().stream(), packages.stream()).toList());
    return HandoutJob.run(
            file,
            chosen,
            mounts,
            update ? HandoutJob.Stale.REWRITTEN : HandoutJob.Stale.REPORTED,
            workspace ->
                trusted
                    ? Sandbox.trusted(workspace)
                    : Sandbox.strict(
                        workspace, List.of(chosen.folder(), chosen.fixtures().folder(), out)),
            out,
            terminal)
        .exit();
  }
}
