package io.outboxee.it.harness;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/**
 * Headless Chromium with a new profile, for tests that run under {@code -Dbrowser}. It needs {@code
 * chromium} and {@code chromedriver} on the PATH.
 */
public final class Chromium implements AutoCloseable {

  private static final List<String> ARGUMENTS =
      List.of(
          "--headless",
          "--disable-gpu",
          "--disable-quic",
          "--no-first-run",
          "--disable-background-networking",
          "--disable-component-update",
          "--disable-sync",
          "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1");

  private final ChromeDriver driver;

  private Chromium(ChromeDriver driver) {
    this.driver = driver;
  }

  /** Starts it. */
  public static Chromium start() {
    var options = new ChromeOptions().setBinary(find("chromium")).addArguments(ARGUMENTS);
    if ("root".equals(System.getProperty("user.name"))) {
      options.addArguments("--no-sandbox");
    }
    var service = new ChromeDriverService.Builder().usingDriverExecutable(find("chromedriver"));
    return new Chromium(new ChromeDriver(service.build(), options));
  }

  /** What steers it. */
  public ChromeDriver driver() {
    return driver;
  }

  /** Clicks with the mouse. A count of 2 is the second half of a double click. */
  public void click(String selector, int count) {
    var at =
        (List<?>)
            Objects.requireNonNull(
                driver.executeScript(
                    """
                const element = document.querySelector(arguments[0]);
                element.scrollIntoView({ block: "center" });
                const { x, y, width, height } = element.getBoundingClientRect();
                return [x + width / 2, y + height / 2];
                """,
                    selector));
    for (String type : List.of("mousePressed", "mouseReleased")) {
      driver.executeCdpCommand(
          "Input.dispatchMouseEvent",
          Map.of(
              "type", type, "x", at.get(0), "y", at.get(1), "button", "left", "clickCount", count));
    }
  }

  /** Sends what the keyboard repeats while Enter is held. */
  public void repeatEnter() {
    driver.executeCdpCommand(
        "Input.dispatchKeyEvent",
        Map.of("type", "keyDown", "key", "Enter", "text", "\r", "autoRepeat", true));
  }

  /** Leaves a picture in {@code target}, in the light or the dark scheme. */
  public void photograph(String name, String scheme) {
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    Io.run(
        () ->
            Files.write(
                Path.of("target", name + ".png"), driver.getScreenshotAs(OutputType.BYTES)));
  }

  @Override
  public void close() {
    driver.quit();
  }

  private static File find(String program) {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getenv().getOrDefault("PATH", ""))
        .map(folder -> Path.of(folder, program))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    program + " is not on the PATH. Install it, or leave out -Dbrowser."))
        .toFile();
  }
}
