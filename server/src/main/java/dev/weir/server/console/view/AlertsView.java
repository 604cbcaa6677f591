package dev.weir.server.console.view;

import dev.weir.ops.alert.AlertDesk;
import dev.weir.project.alerts.Channel;
import java.util.List;

/**
 * The alerts of a target, as the caller may see them. A channel's address is shown to nobody.
 *
 * @param isSetUp whether weir.yml has any channel or data alert
 */
public record AlertsView(AlertDesk.Status status, List<Channel> channels, boolean isSetUp) {}
