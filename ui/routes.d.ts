// Finds what an operation takes and gives from its method and its path, as the dashboard writes it: without /api.

import type { paths } from "./types.js";

type Json<T> = { content: { "application/json": T } };

/** "/facts/{fact_id}" as `/facts/${number}`. */
type Filled<Path, Values> = Path extends `${infer Before}{${infer Name}}${infer After}`
  ? `${Before}${Values[Name & keyof Values] & (string | number)}${Filled<After, Values>}`
  : Path;

type Described<Path, Operation> = Operation extends { parameters: { path?: infer Values; query?: infer Query } }
  ? {
      path: Filled<Path, Values>;
      query: Query;
      body: Operation extends { requestBody: Json<infer Body> } ? Body : undefined;
      answer: Operation extends { responses: { 200: Json<infer T> } | { 201: Json<infer T> } | { 202: Json<infer T> } }
        ? T
        : never;
    }
  : never;

type Routes<M extends Method> = {
  [Path in keyof paths]: Path extends `/api${infer Rest}` ? Described<Rest, paths[Path][Lowercase<M>]> : never;
}[keyof paths];

type Matching<Route, Path> = Route extends { path: infer Pattern extends string }
  ? Path extends Pattern | `${Pattern}?${string}` ? Route : never
  : never;

type Part<M extends Method, Path, Name extends string> =
  Matching<Routes<M>, Path> extends Record<Name, infer T> ? T : never;

declare global {
  type Method = "GET" | "POST" | "PUT";
  type PathOf<M extends Method> = Routes<M> extends { path: infer Path extends string } ? Path : never;
  /** A path, with or without a query. */
  type Address<M extends Method> = PathOf<M> | `${PathOf<M>}?${string}`;
  /** Only its names are checked, since most values are text from the page's own address. */
  type QueryOf<Path> = { [Name in keyof NonNullable<Part<"GET", Path, "query">>]: Query[string] };
  type BodyOf<M extends Method, Path> = Part<M, Path, "body">;
  type AnswerOf<M extends Method, Path> = Part<M, Path, "answer">;
}
