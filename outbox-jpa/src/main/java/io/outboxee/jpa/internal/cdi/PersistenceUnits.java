package io.outboxee.jpa.internal.cdi;

import io.outboxee.spi.Application;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** Finds the data source that the application's persistence units use. */
final class PersistenceUnits {

  private static final String DEFAULT = "java:comp/DefaultDataSource";
  private static final String REMEDY =
      " Set outbox.datasource to the JNDI name of the JTA data source that holds the business data.";

  private PersistenceUnits() {}

  /** Its JNDI name, if the JTA units of all modules agree on one. */
  static String dataSource(Application application) {
    Set<String> names = new TreeSet<>();
    for (ClassLoader loader : application.loaders()) {
      loader.resources("META-INF/persistence.xml").forEach(file -> names.addAll(read(file)));
    }
    if (names.isEmpty()) {
      throw new IllegalStateException("The application has no JTA persistence unit." + REMEDY);
    }
    if (names.size() > 1) {
      throw new IllegalStateException(
          "The persistence units use different data sources: " + names + "." + REMEDY);
    }
    return names.iterator().next();
  }

  private static List<String> read(URL file) {
    try (InputStream in = open(file)) {
      DocumentBuilderFactory parsers = DocumentBuilderFactory.newDefaultNSInstance();
      parsers.setAttribute(XMLConstants.ACCESS_EXTERNAL_DTD, "");
      Element root = parsers.newDocumentBuilder().parse(in).getDocumentElement();
      return elements(root, "persistence-unit")
          .filter(unit -> !unit.getAttribute("transaction-type").strip().equals("RESOURCE_LOCAL"))
          .map(
              unit ->
                  elements(unit, "jta-data-source")
                      .map(name -> name.getTextContent().strip())
                      .filter(name -> !name.isEmpty())
                      .findFirst()
                      .orElse(DEFAULT))
          .toList();
    } catch (IOException | ParserConfigurationException | SAXException e) {
      throw new IllegalStateException(file + " cannot be read." + REMEDY, e);
    }
  }

  /** A cached connection would keep the archive open, and show its old content after a redeploy. */
  private static InputStream open(URL file) throws IOException {
    URLConnection connection = file.openConnection();
    connection.setUseCaches(false);
    return connection.getInputStream();
  }

  private static Stream<Element> elements(Element parent, String name) {
    NodeList nodes = parent.getElementsByTagNameNS("*", name);
    return IntStream.range(0, nodes.getLength()).mapToObj(i -> (Element) nodes.item(i));
  }
}
