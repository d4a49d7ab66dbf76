package io.lakelab.doctor;

import io.lakelab.engine.Endpoints;
import io.lakelab.engine.Engine;
import io.lakelab.engine.Lake;
import io.lakelab.engine.LakeNames;
import io.lakelab.input.TextFile;
import io.lakelab.lab.Lab;
import io.lakelab.result.Diagnosis;
import io.lakelab.result.Exit;
import io.lakelab.result.Failure;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Owner;
import io.lakelab.storage.Location;
import java.util.Set;

/** Looks, without writing, for what a lab expects to be there under its real names. */
final class Prerequisites {
  private Prerequisites() {}

  static void look(Endpoints endpoints, Lab lab, ProbeRunner findings) {
    try (Lake real =
        new Lake(endpoints, LakeNames.readOnly(lab), lab, Set.of(), Lake.Keeper.NONE)) {
      findings.follow(real);
      for (String needed : lab.prerequisites()) {
        if (needed.equals(Lab.NAMESPACE)) {
          findings.observe(
              Layer.LAB,
              "The namespace %s exists".formatted(real.namespaceIn(Engine.SPARK)),
              () ->
                  present(
                      real.catalog().hasNamespace(real.namespace()),
                      "namespace " + real.namespace(),
                      "Run CREATE NAMESPACE " + real.namespaceIn(Engine.SPARK)));
        } else {
          Location object = real.folder().resolve(lab.fixtures().key(needed));
          findings.observe(
              Layer.LAB,
              object + " is uploaded",
              () ->
                  present(
                      real.storage().list(object, 1).contains(object),
                      "object " + object,
                      "Upload %s under that key"
                          .formatted(TextFile.show(lab.fixtures().file(needed)))));
        }
      }
    }
  }

  private static String present(boolean found, String what, String fix) {
    if (!found) {
      throw new LakelabException(
          Failure.of(Owner.ENVIRONMENT, Exit.FAILED, "There is no " + what)
              .explainedBy(
                  new Diagnosis(
                      "prerequisite-missing",
                      "The lab expects it to be there before it starts.",
                      fix + ".")));
    }
    return "";
  }
}
