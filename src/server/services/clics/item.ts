// An object of the Contest API, and who may see how much of it.

/** In an order in which each refers only to those before it. */
export const COLLECTIONS = [
  'judgement-types',
  'languages',
  'problems',
  'groups',
  'organizations',
  'teams',
  'submissions',
  'judgements',
  'clarifications',
  'awards',
] as const;

/** The state is last, since `end_of_updates` must be the last event. */
export const ITEM_TYPES = ['contest', ...COLLECTIONS, 'state'] as const;

export type Collection = (typeof COLLECTIONS)[number];
export type ItemType = (typeof ITEM_TYPES)[number];
export type ApiObject = Record<string, unknown>;

/** From the narrowest to the widest. Each includes those before it. */
export const AUDIENCES = ['organisers', 'team', 'everyone'] as const;

export type Audience = (typeof AUDIENCES)[number];

/** What is not public is at most for its team. */
export const narrowed = (widest: Audience, isPublic: boolean): Audience =>
  widest === 'everyone' && !isPublic ? 'team' : widest;

/** It holds the facts and not the object, which would take several times the memory. Never changed. */
export interface Item<Facts = unknown> {
  type: ItemType;
  /** Empty for the contest and its state. */
  id: string;
  audience: Audience;
  /** The id of the team that it belongs to. */
  team: string | undefined;
  facts: Facts;
  /** The insiders are the organisers and the item's team. */
  show(facts: Facts, isInsider: boolean): ApiObject;
}

export interface Reader {
  isOrganiser: boolean;
  team: string | undefined;
}

/** Undefined if the reader may not see it. */
export const showTo = (reader: Reader, item: Item | undefined): ApiObject | undefined => {
  if (item === undefined) {
    return undefined;
  }
  const isOwn = item.team !== undefined && item.team === reader.team;
  const maySee = reader.isOrganiser || item.audience === 'everyone' || (item.audience === 'team' && isOwn);
  return maySee ? item.show(item.facts, reader.isOrganiser || isOwn) : undefined;
};

const asItIs = (object: ApiObject): ApiObject => object;

/** For an object that is the same to all who see it. */
export const plainItem = (
  type: ItemType,
  object: ApiObject & { id: string },
  audience: Audience = 'everyone',
): Item => ({ type, id: type === 'contest' ? '' : object.id, audience, team: undefined, facts: object, show: asItIs });
