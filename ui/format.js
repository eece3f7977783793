export function counted(number, noun) {
  return `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;
}

export function day(timestamp) {
  return new Date(timestamp).toLocaleDateString(undefined, { day: "numeric", month: "short", year: "numeric" });
}

export function clock(timestamp) {
  return new Date(timestamp).toLocaleTimeString(undefined, { hour: "numeric", minute: "2-digit" });
}

export function lastName(path) {
  return path.split(/[\\/]/).filter(Boolean).pop() ?? path;
}

/** Two projects can share a folder name, and then only the path tells them apart. */
export function projectLabel(project, projects) {
  return projects.some((other) => other !== project && other.name === project.name) ? project.root : project.name;
}
