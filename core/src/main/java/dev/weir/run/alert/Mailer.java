package dev.weir.run.alert;

import dev.weir.project.alerts.MailServer;
import java.util.List;
import java.util.Optional;

/** What the mail module provides. */
public interface Mailer {
  /** Returns once the server has taken the letter for all of its recipients. */
  void send(MailServer server, Optional<String> password, List<String> recipients, Letter letter)
      throws Undelivered;
}
