package dev.weir.server.console.view;

import dev.weir.jobs.BackfillStatus;
import dev.weir.server.jobs.JobDesk;
import java.util.List;

/** Every job, and the backfills of all. */
public record BoardView(JobDesk.JobList list, List<BackfillStatus> backfills) {}
