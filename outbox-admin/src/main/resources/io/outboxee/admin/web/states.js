// The states of an event, under the names that the REST API gives them.

/** Only failures have a tone that alarms. */
export const STATES = {
  PENDING: { label: "Pending", tone: "neutral", meaning: "It waits for its turn." },
  RUNNING: { label: "Running", tone: "accent", meaning: "It is in a call that has lasted for some seconds." },
  HELD: { label: "Held", tone: "neutral", meaning: "It waits behind an unfinished event with its key." },
  RETRYING: { label: "Retrying", tone: "warn", meaning: "It has failed, and will be tried again." },
  DEAD: { label: "Dead", tone: "bad", meaning: "It has failed, and waits for an operator." },
  FINISHED: { label: "Finished", tone: "good", meaning: "It was delivered or discarded, or is older than the consumer." },
};

/** The states that a consumer's status counts, each with its field there. */
export const COUNTED = ["PENDING", "RUNNING", "HELD", "RETRYING", "DEAD"]
  .map((state) => ({ ...STATES[state], field: state.toLowerCase() }));

/** How many of a consumer's events are neither finished nor dead. */
export const waitingFor = ({ pending, running, held, retrying }) => pending + running + held + retrying;

export const hasFailures = ({ retrying, dead }) => retrying + dead > 0;
