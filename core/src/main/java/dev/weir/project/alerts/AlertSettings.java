package dev.weir.project.alerts;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.project.loads.Setting;
import dev.weir.project.yaml.Yaml;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * The channels and data alerts of one target.
 *
 * @param mail that section, not yet rendered
 * @param renderer fills in a value's templates, when it is needed
 */
public record AlertSettings(
    List<Channel> channels, List<DataAlert> alerts, Yaml mail, UnaryOperator<Yaml> renderer) {

  /** Checks all but the values that may be templates. A channel that is set to null is left out. */
  public static AlertSettings of(
      Yaml channels, Yaml alerts, Yaml mail, UnaryOperator<Yaml> renderer) {
    AlertSettings settings =
        new AlertSettings(
            channels.entries().values().stream()
                .filter(each -> !each.isNull())
                .map(Channel::of)
                .toList(),
            alerts.items().stream().map(DataAlert::of).toList(),
            mail.allowOnly(MailServer.KEYS),
            renderer);
    settings.channels.stream()
        .filter(channel -> channel.kind() == Channel.Kind.EMAIL)
        .forEach(channel -> settings.requireMail(channel.address().location()));
    Set<String> names = new HashSet<>();
    for (DataAlert alert : settings.alerts) {
      if (!names.add(alert.name())) {
        throw Problem.of(ErrorCode.DUPLICATE_NAME, "Two alerts are named '%s'.", alert.name())
            .at(alert.model().location())
            .toException();
      }
      alert
          .channel()
          .ifPresentOrElse(
              settings::requireHook, () -> settings.requireMail(alert.model().location()));
    }
    return settings;
  }

  public boolean isEmpty() {
    return channels.isEmpty() && alerts.isEmpty();
  }

  public Optional<Channel> channel(String name) {
    return channels.stream().filter(channel -> channel.name().equals(name)).findFirst();
  }

  public Yaml address(Channel channel) {
    return channel.address().mapTexts(renderer);
  }

  public MailServer mailServer() {
    return MailServer.of(mail.mapTexts(renderer));
  }

  private void requireMail(Location place) {
    if (mail.entries().isEmpty()) {
      throw Problem.of(ErrorCode.INVALID_CONFIG, "This sends mail, and no mail server is named.")
          .at(place)
          .withHint("Add to weir.yml: mail: {host: smtp.example.com, from: weir@example.com}")
          .toException();
    }
    mail.require("host");
    mail.require("from");
  }

  private void requireHook(Setting name) {
    List<String> hooks =
        channels.stream()
            .filter(
                each -> each.kind() == Channel.Kind.WEBHOOK || each.kind() == Channel.Kind.SLACK)
            .map(Channel::name)
            .toList();
    if (!hooks.contains(name.text())) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG, "No webhook or slack channel is named '%s'.", name.text())
          .at(name.location())
          .withHint("Without 'channel', the rows go by mail to the address in 'recipient'.")
          .suggesting(name.text(), hooks)
          .toException();
    }
  }
}
