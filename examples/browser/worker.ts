// A bundler needs an entry of its own for the worker that builds scenes.
import "@coppice/assets/worker";
