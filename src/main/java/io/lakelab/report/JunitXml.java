package io.lakelab.report;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import io.lakelab.result.Check;
import io.lakelab.result.Failure;
import io.lakelab.result.Results;
import io.lakelab.result.Status;
import java.io.StringWriter;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Results in the form that CI servers read. */
final class JunitXml {
  private static final CharMatcher NOT_IN_XML =
      CharMatcher.inRange('\0', '\u001f')
          .and(CharMatcher.noneOf("\t\n\r"))
          .or(CharMatcher.inRange('\uFFFE', '\uFFFF'));

  private JunitXml() {}

  static String of(Results results) {
    StringWriter text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      xml.writeStartDocument("UTF-8", "1.0");
      open(
          xml,
          "testsuite",
          ImmutableMap.of(
              "name",
              "lakelab %s: %s on %s"
                  .formatted(results.job(), results.subject(), results.environment()),
              "tests",
              results.checks().size(),
              "failures",
              results.with(Status.FAILED).size(),
              "errors",
              0,
              "skipped",
              results.with(Status.NOT_RUN).size(),
              "time",
              results.millis() / 1000.0,
              "timestamp",
              results.started()));
      for (Check check : results.checks()) {
        open(
            xml,
            "testcase",
            ImmutableMap.of(
                "classname", check.group(), "name", check.name(), "time", check.millis() / 1000.0));
        Failure failure = check.failure();
        if (failure != null) {
          open(
              xml,
              "failure",
              ImmutableMap.of("message", failure.message(), "type", Html.style(failure.owner())));
          xml.writeCharacters(NOT_IN_XML.replaceFrom(TerminalSummary.describe(check), '?'));
          xml.writeEndElement();
        } else if (check.status() == Status.NOT_RUN) {
          open(xml, "skipped", Map.of("message", check.reason()));
          xml.writeEndElement();
        }
        xml.writeEndElement();
      }
      xml.writeEndDocument();
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return text + "\n";
  }

  private static void open(XMLStreamWriter xml, String element, Map<String, ?> attributes)
      throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeStartElement(element);
    for (Map.Entry<String, ?> attribute : attributes.entrySet()) {
      xml.writeAttribute(
          attribute.getKey(), NOT_IN_XML.replaceFrom(attribute.getValue().toString(), '?'));
    }
  }
}
