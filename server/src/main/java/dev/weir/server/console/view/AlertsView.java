package dev.weir.server.console.view;

import dev.weir.ops.alert.AlertDesk;
import dev.weir.project.alerts.Channel;
import java.util.List;

/**
 * The alerts of a target. Only an operator may be shown an alert's lines, its recipient or its
 * error, and nobody a channel's address.
 *
 * @param isSetUp whether weir.yml has any channel or data alert
 */
public record AlertsView(AlertDesk.Status status, List<Channel> channels, boolean isSetUp) {}
